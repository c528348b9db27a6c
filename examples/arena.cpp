#include "arena.hpp"

#include "options.hpp"

namespace example {

using namespace crumple;

World make_arena() {
    constexpr float half = 30;
    World world = must(World::create({.tick_rate = tick_rate}));
    const auto block = [&](Vec3 center, Vec3 half_extents) {
        must(
            world.spawn("", {.transform = Transform3D{center}, .body = Body{BodyKind::fixed, BoxShape{half_extents}}}));
    };
    block({0, -1, 0}, {half, 1, half});
    for (const float side : {-half, half}) {
        block({side, 2, 0}, {1, 2, half});
        block({0, 2, side}, {half, 2, 1});
    }
    return world;
}

// The C library's sine may differ between two players' machines. This rational turn, of 4 atan(bearing), does not.
Pose starting_pose(float bearing) {
    constexpr float radius = 18;
    const float sine = 2 * bearing / (1 + bearing * bearing);
    const float cosine = (1 - bearing * bearing) / (1 + bearing * bearing);
    return {{-radius * 2 * sine * cosine, 0.8f, -radius * (cosine * cosine - sine * sine)}, {0, sine, 0, cosine}};
}

Entity spawn_car(World& world, const std::string& name, const Pose& pose, Crumpling crumpling) {
    const Entity car = must(
        world.spawn(name, {.transform = Transform3D{pose.position, pose.rotation},
                           .mesh_renderer = MeshRenderer{"builtin:car_body"},
                           .vehicle = Vehicle{},
                           .damage = VehicleDamage{},
                           .deformation = crumpling == Crumpling::lattice ? std::optional(Deformation{}) : std::nullopt,
                           .deformable_mesh = DeformableMesh{},
                           .soft_body = crumpling == Crumpling::structure ? std::optional(SoftBody{}) : std::nullopt}));
    const PartHinge hinge{.anchor{0, 0.08f, -0.49f}, .axis{-1, 0, 0}, .max_angle = 0.6f};
    must(world.spawn(name + ".Bumper", {.part = DetachablePart{.vehicle = car, .nodes{"BumperFront"}}}));
    must(world.spawn(
        name + ".Hood",
        {.part = DetachablePart{.vehicle = car, .nodes{"Hood"}, .break_force = 1e6f, .reach = 1.5f, .hinge = hinge}}));
    return car;
}

} // namespace example
