// What the tests of worlds with water share.
#pragma once

#include "vessel/boats.hpp"

#include <crumple/world.hpp>

namespace crumple::test {

inline Entity add(World& world, const Vessel& vessel, Vec3 position, float yaw = 0) {
    return must(
        world.spawn("", {.transform = Transform3D{position, rotation_about({0, 1, 0}, yaw)}, .vessel = vessel}));
}

inline Entity add_car(World& world, Vec3 position) {
    return must(world.spawn("", {.transform = Transform3D{position}, .vehicle = Vehicle{}}));
}

inline Vec3 place(const World& world, Entity entity) { return must(world.state(entity)).position; }

inline std::ptrdiff_t count(const World& world, EventKind kind) {
    return std::ranges::count(world.events(), kind, &Event::kind);
}

/// A cubic metre.
inline Entity add_crate(World& world, float mass, Vec3 position) {
    return must(world.spawn(
        "", {.transform = Transform3D{position}, .body = Body{.shape = BoxShape{splat(0.5f)}, .mass = mass}}));
}

inline Vec3 velocity_of(const World& world, Entity entity) { return must(world.state(entity)).linear_velocity; }

inline bool is_asleep(const World& world, Entity entity) { return must(world.state(entity)).sleeping; }

} // namespace crumple::test
