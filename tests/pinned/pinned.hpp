#pragma once

#include "support/files.hpp"
#include "support/track.hpp"

namespace crumple::test {

/// A regression pin, from Crumple's own output. It changes with the physics, and with nothing else.
inline constexpr std::uint64_t pinned = 0x598616e2890b93f;
inline constexpr std::uint32_t pinned_frames = 180;

/// With a mesh for ground, cylinder wheels, a tyre file and an arcade car among rigid bodies too.
inline World everything(const Execution& execution = {}) {
    World world = must(scenes::everything(execution));
    must(world.spawn("Hills", {.transform = Transform3D{{0, 5, 400}},
                               .body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(20)}}));
    VehicleDesc desc{.wheel_shape = WheelShape::cylinder};
    desc.tires.file = source_path("samples/tires/touring.tir").string();
    const Entity car =
        must(world.spawn("Hiker", {.transform = Transform3D{{0, 6, 400}}, .vehicle = Vehicle{.overrides = desc}}));
    must(world.set_input(car, {.throttle = 1, .steer = 0.3f}));
    // It sweeps a crate aside, and then meets the wall.
    must(world.spawn("Crate", {.transform = Transform3D{{7.6f, 0.5f, 2}}, .body = Body{.mass = 30}}));
    const Entity arcade = must(world.spawn("Rebounding", {.transform = Transform3D{{6, scenes::ride_height, -3}},
                                                          .car_drive = CarDrive{},
                                                          .contact_impulse = ContactImpulse{}}));
    must(world.set_velocity(arcade, {2, 0, 25}));
    return world;
}

inline void play_until(World& world, std::uint64_t frame) {
    while (world.frame() < frame) {
        scenes::apply_random_edit(world, 1);
        must(world.step());
    }
}

} // namespace crumple::test
