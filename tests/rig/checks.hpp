// What every rigged vehicle has to do.
#pragma once

#include "assets/baking.hpp"
#include "support/files.hpp"
#include "support/track.hpp"
#include "tools/rig/options.hpp"

#include <crumple/rig.hpp>

namespace crumple::test {

inline const VehicleDesc& desc_of(const rig::Assembly& car) { return *car.body.vehicle->overrides; }

inline std::vector<std::string> part_names(const rig::Assembly& car) {
    std::vector<std::string> names(car.parts.size());
    std::ranges::transform(car.parts, names.begin(), &rig::Part::name);
    return names;
}

inline rig::Finding finding(const rig::Rig& rig, std::string_view topic) {
    const auto found = std::ranges::find(rig.findings, topic, &rig::Finding::topic);
    return found == rig.findings.end() ? rig::Finding{} : *found;
}

/// Saves a model in a folder, so that the vehicle can be spawned.
inline rig::Rig rig_saved(const Model& model, const TempFolder& folder, const rig::Options& options = {}) {
    must(save_glb(model, folder / "model.glb"));
    return must(rig::rig_model(model, to_utf8(folder / "model.glb"), options));
}

/// The meshes in and under a node of the split copy.
inline std::vector<Mesh> meshes_under(const rig::Assembly& car, const std::string& node) {
    return assets::baked(*car.split, must(assets::select_nodes(*car.split, std::span(&node, 1)))).meshes;
}

inline Entity spawn_on_road(Track& track, const rig::Assembly& car, float height = 0) {
    return must(rig::spawn(track.world, "Car", car, {{0, height - car.ground, 0}})).body;
}

/// It stands upright as it is modelled, sets off straight, turns each way, and stops upright and unharmed.
inline void expect_rideable(const rig::Assembly& cycle) {
    Track track;
    const Entity body = spawn_on_road(track, cycle);
    const auto axis = [&](Vec3 own) { return track.state(body).rotation * own; };
    track.drive(body, {}, 2);
    EXPECT_NEAR(track.state(body).position.y, -cycle.ground, 0.005f);
    EXPECT_TRUE(near(axis({0, 1, 0}), {0, 1, 0}, 0.01f));
    track.drive(body, {.throttle = 1}, 4);
    EXPECT_GT(track.telemetry(body).forward_speed, 4);
    EXPECT_LT(std::abs(track.state(body).position.x), 0.5f);
    for (const float steer : {-1.0f, 1.0f}) {
        track.drive(body, {.throttle = 0.2f, .steer = steer}, 3);
        EXPECT_LT(track.state(body).angular_velocity.y * steer, -0.1f);
        EXPECT_GT(axis({0, 1, 0}).y, std::cos(0.85f)); // A rider leans by 0.7 rad.
    }
    track.drive(body, {}, 1);
    track.drive(body, {.brake = 1}, 7);
    EXPECT_LT(track.telemetry(body).speed, 0.02f);
    EXPECT_GT(axis({0, 1, 0}).y, 0.99f);
    EXPECT_EQ(track.damage(body).body, 1);
}

struct Landing {
    float rise = 0; ///< m/s, the fastest upwards.
    float body = 1; ///< What is left undamaged.
};

/// Onto a kerb of 20 cm at 50 km/h, or off it.
inline Landing land(const rig::Assembly& car, bool up) {
    Track track;
    track.spawn(scenes::block({0, 0.1f, up ? 50.0f : 0}, {5, 0.1f, up ? 40.0f : 10}));
    const Entity body = spawn_on_road(track, car, up ? 0 : 0.2f);
    track.drive(body, {}, 1);
    must(track.world.set_velocity(body, {0, 0, 50 / 3.6f}, {}));
    Landing landing;
    for (int frame = 0; frame < 150; ++frame) {
        track.step();
        landing.rise = std::max(landing.rise, track.state(body).linear_velocity.y);
    }
    landing.body = track.damage(body).body;
    return landing;
}

inline void expect_to_land_like_the_sedan(const rig::Assembly& car) {
    // With its nose clear of the kerb, so that only its springs throw it.
    rig::Assembly sedan = scenes::sedan_with_three_parts();
    sedan.parts.clear();
    sedan.body.vehicle->overrides = VehicleDesc{.chassis_shape = BoxShape{{0.88f, 0.35f, 2.1f}}};
    const std::vector<AxleDesc>& axles = desc_of(car).axles;
    // On a shorter wheelbase, the second jolt comes before the first has passed.
    const float overlap = std::max(2.6f / (axles.front().position - axles.back().position), 1.0f);
    const Landing up = land(car, true);
    const Landing down = land(car, false);
    EXPECT_LT(up.rise, 1.25f * overlap * land(sedan, true).rise);
    EXPECT_LT(down.rise, land(sedan, false).rise + 0.4f); // Enough to lift it by a centimetre.
    EXPECT_EQ(down.body, 1);
    // A wheel that is little higher at its hub than the kerb is struck.
    EXPECT_GT(up.body, *axles.front().wheel_radius > 0.27f ? 0.999f : 0.8f);
}

/// It stands level at its modelled height, drives straight, turns left without tipping, stops unharmed, and is crushed
/// in front by a wall.
inline void expect_roadworthy(const rig::Assembly& car) {
    Track track;
    const Entity body = spawn_on_road(track, car);
    const auto axis = [&](Vec3 own) { return track.state(body).rotation * own; };
    track.drive(body, {.brake = 1}, 2);
    EXPECT_NEAR(track.state(body).position.y, -car.ground, 0.005f);
    EXPECT_TRUE(near(axis({0, 1, 0}), {0, 1, 0}, 0.003f));
    EXPECT_NEAR(track.state(body).mass, mass_of(car), 1e-4f * mass_of(car));

    track.drive(body, {.throttle = 1}, 6);
    EXPECT_GT(track.telemetry(body).forward_speed, 7);
    EXPECT_LT(std::abs(track.state(body).position.x), 0.5f);
    track.drive(body, {.throttle = 0.2f, .steer = -1}, 2);
    EXPECT_GT(axis({0, 0, 1}).x, 0.2f);
    EXPECT_GT(axis({0, 1, 0}).y, 0.98f);
    track.drive(body, {.brake = 1}, 6);
    EXPECT_LT(track.telemetry(body).speed, 0.01f);
    EXPECT_EQ(track.damage(body).body, 1);

    const EntityState parked = track.state(body);
    track.spawn({.transform = Transform3D{parked.position + axis({0, 0, car.bounds.max.z + 4}), parked.rotation},
                 .body = Body{BodyKind::fixed, BoxShape{{10, 10, 1}}}});
    must(track.world.set_velocity(body, axis({0, 0, 14}), {}));
    track.drive(body, {}, 1);
    const DamageState damage = track.damage(body);
    EXPECT_LT(damage.body, 0.8f);
    ASSERT_FALSE(damage.impacts.empty());
    // All that the wall has crushed has touched it, and a bumper springs back by up to 3% of the length.
    const float crush = must(track.world.structure(body)).crush;
    EXPECT_GT(crush, 0.1f);
    EXPECT_GT(damage.impacts.front().point.z,
              car.bounds.max.z - std::max(crush + 0.03f * (car.bounds.max.z - car.bounds.min.z), 0.3f));
}

/// It floats level where it is put, drives straight, and turns without capsizing.
inline void expect_seaworthy(const rig::Assembly& boat) {
    World sea = must(World::create());
    const Entity body = must(rig::spawn(sea, "Boat", boat, {{0, -boat.ground, 0}})).body;
    const auto axis = [&](Vec3 own) { return must(sea.state(body)).rotation * own; };
    const float length = boat.bounds.max.z - boat.bounds.min.z;
    // By Froude's scaling, a larger boat takes longer.
    const auto run = [&](float time) { must(sea.step(static_cast<std::uint32_t>(60 * time * std::sqrt(length)))); };
    run(1);
    EXPECT_NEAR(must(sea.state(body)).position.y, -boat.ground, 0.001f * length);
    EXPECT_TRUE(near(axis({0, 1, 0}), {0, 1, 0}, 0.01f));
    must(sea.order(body, SetThrust{"engine", 1}));
    run(6);
    EXPECT_GT(must(sea.state(body)).linear_velocity.z, 3);
    EXPECT_GT(axis({0, 0, 1}).z, 0.95f);
    must(sea.order(body, SetSurface{"rudder", 0.5f}));
    float turn = 0;
    for (int moment = 0; moment < 20; ++moment) {
        run(0.3f);
        turn = std::max(turn, std::abs(axis({0, 0, 1}).x));
        EXPECT_GT(axis({0, 1, 0}).y, 0.9f);
    }
    EXPECT_GT(turn, 0.3f);
}

} // namespace crumple::test
