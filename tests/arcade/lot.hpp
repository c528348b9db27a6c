#pragma once

#include "support/track.hpp"

namespace crumple::test {

/// It neither slows nor grips, so only contacts change its velocity.
inline constexpr CarDrive puck{.coasting = 0, .grip = 0};

/// A box 1.8 m wide and 4 m long, standing on the floor and facing +Z.
inline Components box_car(float x, float z, const ContactImpulse& contact = {}, const CarDrive& drive = puck) {
    return {.mesh_primitive = MeshPrimitive{.width = 1.8f, .depth = 4, .position = Vec3{x, 0.5f, z}},
            .car_drive = drive,
            .contact_impulse = contact};
}

/// The same box, as scenery.
inline Components barrier(float x, float z, const ContactImpulse& contact = {.mass = 0}) {
    Components box = box_car(x, z, contact);
    box.car_drive.reset();
    return box;
}

/// A track for arcade cars.
struct Lot : Track {
    using Track::Track;

    Entity launch(const Components& components, Vec3 velocity) {
        const Entity entity = spawn(components);
        must(world.set_velocity(entity, velocity));
        return entity;
    }

    Vec3 position(Entity entity) const { return state(entity).position; }
    Vec3 velocity(Entity entity) const { return state(entity).linear_velocity; }
    std::size_t count(EventKind kind) { return events_of(kind).size(); }
};

} // namespace crumple::test
