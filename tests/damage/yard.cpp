#include "damage/yard.hpp"

#include "assets/baking.hpp"
#include "deform/probe.hpp"

namespace crumple::test {

Components sedan(const DamageDesc& damage) {
    Components car = scenes::sedan({{0, scenes::ride_height, 0}});
    car.damage = {damage};
    return car;
}

Components crate(Vec3 position, const DamageDesc& damage) {
    return {.transform = Transform3D{position, {}, splat(1.2f)},
            .mesh_renderer = MeshRenderer{"builtin:cube"},
            .body = Body{.shape = BoxShape{splat(0.6f)}, .mass = 300},
            .damage = VehicleDamage{damage},
            .deformable_mesh = DeformableMesh{}};
}

Components bumper(Entity car) {
    constexpr Vec3 half{0.85f, 0.15f, 0.12f};
    return {.transform = Transform3D{{0, 0.5f, 2.16f}, {}, half * 2},
            .mesh_renderer = MeshRenderer{"builtin:cube"},
            .part = DetachablePart{.vehicle = car, .half_extents = half}};
}

Entity Yard::add_wall(float z) { return spawn(scenes::block({0, 5, z + std::copysign(0.5f, z)}, {10, 10, 0.5f})); }

Entity Yard::add_post(float z) {
    return spawn({.transform = Transform3D{{0, 1, z + 0.05f}},
                  .body = Body{.kind = BodyKind::fixed, .shape = CylinderShape{0.05f, 1}}});
}

void Yard::crash(Entity body, float speed, float seconds) {
    must(world.set_velocity(body, {0, 0, speed}));
    run(seconds);
}

void Yard::tow_back(Entity car) { must(world.reset(car, {.position = Vec3{0, scenes::ride_height, 0}, .yaw = 0})); }

std::vector<Drawable> Yard::drawables_of(Entity entity) {
    std::vector<Drawable> found;
    std::ranges::copy_if(world.drawables(), std::back_inserter(found),
                         [&](const Drawable& drawable) { return drawable.entity == entity; });
    return found;
}

Model Yard::picture(Entity entity, std::size_t which) {
    const Drawable drawable = drawables_of(entity).at(which);
    Model model = *drawable.model;
    for (const DeformedMesh& now : drawable.deformed) {
        Mesh& mesh = model.meshes[now.mesh];
        mesh.positions.assign(now.positions.begin(), now.positions.end());
        mesh.normals.assign(now.normals.begin(), now.normals.end());
        mesh.tangents.assign(now.tangents.begin(), now.tangents.end());
        mesh.wear.assign(now.wear.begin(), now.wear.end());
    }
    return assets::baked(model, std::vector(model.nodes.size(), true), drawable.transform);
}

float Yard::to_picture(Entity entity, const Ray& ray) { return distance_along(ray, picture(entity)).value(); }

float Yard::to_collider(Entity entity, const Ray& ray) const {
    const RayHit found = must(world.raycast(ray));
    EXPECT_EQ(found.entity, entity);
    return found.distance;
}

Bounds bounds_of(const Model& model) {
    const ModelInfo info = model_info(model);
    return {info.min, info.max};
}

} // namespace crumple::test
