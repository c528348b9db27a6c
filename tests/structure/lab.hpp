#pragma once

#include "support/track.hpp"

namespace crumple::test {

inline constexpr float kmh = 1 / 3.6f;
inline constexpr float half_length = 2.1f; ///< Of the sedan's collision box.
inline constexpr Quat about_face{0, 1, 0, 0};

/// A track with structures on it. What a car hits stands at z = 0.
struct Lab : Track {
    using Track::Track;

    /// Heading for z = 0, in neutral, from half a metre away. A negative speed comes from the other side.
    Entity send_car(float speed, const SoftBody& soft = {}, float mass = 1500, float x = 0);
    Entity add_wall(float from_x = -5, float to_x = 5);
    Entity add_post(float radius);
    Entity add_soft(const Shape& shape, float mass, Vec3 position, const SoftBody& soft);

    StructureState structure(Entity entity) const { return must(world.structure(entity)); }
    /// Where each node is in the body's frame.
    std::vector<Vec3> nodes(Entity entity) const;
    /// How far the node nearest to a place at rest has moved.
    Vec3 offset_near(Entity entity, Vec3 place) const;
    /// The furthest along +Z that any node is in the world.
    float foremost(Entity entity) const;
    /// The least volume at any corner of any cell, as a share of its volume at rest.
    float flattest_corner(Entity entity) const;
    Vec3 momentum(Entity entity) const { return state(entity).linear_velocity * state(entity).mass; }
};

/// No gravity. Bodies go far above the floor.
inline constexpr WorldConfig free_space{.gravity = {}, .sleeping = false};

inline float total(const StructureEnergy& energy) {
    return energy.kinetic + energy.elastic + energy.plastic + energy.damped;
}

} // namespace crumple::test
