#include "structure/lab.hpp"

#include "models/deform/grid.hpp"

#include <bit>

namespace crumple::test {
namespace {

deform::Grid grid_of(const NodeGrid& nodes) {
    return {{nodes.min, nodes.max}, {nodes.resolution[0], nodes.resolution[1], nodes.resolution[2]}};
}

} // namespace

Entity Lab::send_car(float speed, const SoftBody& soft, float mass, float x) {
    const float side = speed < 0 ? 1 : -1;
    Components car =
        scenes::sedan({{x, scenes::ride_height, side * (half_length + 0.5f)}, speed < 0 ? about_face : Quat{}});
    VehicleDesc& desc = car.vehicle->overrides.emplace();
    desc.spring_stiffness *= mass / desc.mass;
    desc.mass = mass;
    car.soft_body = soft;
    const Entity entity = spawn(car);
    must(world.set_velocity(entity, {0, 0, speed}));
    must(world.set_input(entity, {.gear = 0}));
    return entity;
}

Entity Lab::add_wall(float from_x, float to_x) {
    return spawn(scenes::block({(from_x + to_x) / 2, 1.5f, 1}, {(to_x - from_x) / 2, 1.5f, 1}));
}

Entity Lab::add_post(float radius) {
    return spawn({.transform = Transform3D{{0, 1.5f, radius}},
                  .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{radius, 1.5f}}});
}

Entity Lab::add_soft(const Shape& shape, float mass, Vec3 position, const SoftBody& soft) {
    return spawn({.transform = Transform3D{position}, .body = Body{.shape = shape, .mass = mass}, .soft_body = soft});
}

std::vector<Vec3> Lab::nodes(Entity entity) const {
    const NodeGrid nodes = must(world.node_grid(entity));
    const deform::Grid grid = grid_of(nodes);
    std::vector<Vec3> places;
    grid.all_nodes().for_each(
        [&](deform::Index3 node) { places.push_back(grid.position(node) + nodes.offsets[grid.number(node)]); });
    return places;
}

Vec3 Lab::offset_near(Entity entity, Vec3 place) const {
    const NodeGrid nodes = must(world.node_grid(entity));
    const deform::Grid grid = grid_of(nodes);
    const deform::Weights weights = grid.weights_at(place);
    const auto corner = std::ranges::max_element(weights.corners) - weights.corners.begin();
    return nodes.offsets[grid.corner(weights.first_node, static_cast<std::uint32_t>(corner))];
}

float Lab::foremost(Entity entity) const {
    const Pose pose{state(entity).position, state(entity).rotation};
    Bounds box;
    for (const Vec3 node : nodes(entity)) {
        box = merged(box, pose * node);
    }
    return box.max.z;
}

float Lab::flattest_corner(Entity entity) const {
    const deform::Grid grid = grid_of(must(world.node_grid(entity)));
    const std::vector<Vec3> places = nodes(entity);
    const Vec3 size = grid.cell_size();
    float flattest = 1;
    grid.all_cells().for_each([&](deform::Index3 cell) {
        const auto at = [&](std::uint32_t corner) { return places[grid.corner(grid.number(cell), corner)]; };
        for (std::uint32_t i = 0; i < 8; ++i) {
            const float volume = determinant({at(i ^ 1U) - at(i), at(i ^ 2U) - at(i), at(i ^ 4U) - at(i)});
            flattest = std::min(flattest, (std::popcount(i) % 2 == 0 ? volume : -volume) / (size.x * size.y * size.z));
        }
    });
    return flattest;
}

} // namespace crumple::test
