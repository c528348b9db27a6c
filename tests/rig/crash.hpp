// A rigged car that crashes, as it is drawn.
#pragma once

#include "checks.hpp"

#include <map>

namespace crumple::test {

/// In the world, with its dents.
inline std::vector<Mesh> meshes_of(const Drawable& drawable) {
    std::vector<Mesh> meshes = drawable.model->meshes;
    for (const DeformedMesh& dented : drawable.deformed) {
        meshes[dented.mesh].positions.assign(dented.positions.begin(), dented.positions.end());
    }
    std::vector<Mesh> placed;
    const std::vector<Affine> places = assets::node_transforms(*drawable.model);
    for (std::size_t node = 0; node < places.size(); ++node) {
        for (const std::uint32_t mesh : drawable.model->nodes[node].meshes) {
            for (Vec3& point : placed.emplace_back(meshes[mesh]).positions) {
                point = drawable.transform * (places[node] * point);
            }
        }
    }
    return placed;
}

/// A car that crashes once. The obstacle is then taken away.
struct Crash : Track {
    rig::Spawned car;
    float nose = 0;

    explicit Crash(rig::Assembly model, const Pose& pose = {}) : Track(WorldConfig{}), nose(model.bounds.max.z) {
        model.body.damage->overrides.debris_lifetime = 1e6f;
        car = must(rig::spawn(world, "Car", model, pose * Pose{{0, -model.ground, 0}}));
    }

    void hit(const Components& obstacle, Vec3 velocity, Vec3 spin = {}) {
        const Entity there = spawn(obstacle);
        must(world.set_velocity(car.body, velocity, spin));
        drive(car.body, {.gear = 0}, 1);
        must(world.despawn(there));
        drive(car.body, {.brake = 1, .handbrake = 1}, 1);
    }

    /// The wall ends at `edge`, and reaches to the car's left or right.
    void hit_wall(float kmh, float edge = -3, float side = 1) {
        hit(scenes::block({side * (edge + 3), 1.5f, nose + 1.5f}, {3, 1.5f, 1}), {0, 0, kmh / 3.6f});
    }

    Entity part(const std::string& name) const { return must(world.find("Car." + name)); }
    Quat turn_of(const std::string& name) const {
        return inverse(state(car.body).rotation) * state(part(name)).rotation;
    }

    /// Of each entity, by its index.
    std::map<std::uint32_t, std::vector<Vec3>> vertices() {
        std::map<std::uint32_t, std::vector<Vec3>> all;
        for (const Drawable& drawable : world.drawables()) {
            for (const Mesh& mesh : drawable.scenery ? std::vector<Mesh>() : meshes_of(drawable)) {
                std::ranges::copy(mesh.positions, std::back_inserter(all[drawable.entity.index]));
            }
        }
        return all;
    }

    float lowest(const std::string& name) { return assets::bounds_of(vertices().at(part(name).index)).min.y; }

    bool falls_asleep() {
        const auto is_still = [&](Entity each) {
            return state(each).linear_velocity == Vec3{} && state(each).angular_velocity == Vec3{};
        };
        for (int second = 0; second < 60 && !std::ranges::all_of(world.entities(), is_still); ++second) {
            run(1);
        }
        return std::ranges::all_of(world.entities(), is_still);
    }
};

} // namespace crumple::test
