// One vehicle on a track, and what the driving tests measure it with.
#pragma once

#include "support/track.hpp"

#include <functional>
#include <string>

namespace crumple::test {

inline constexpr float g = standard_gravity;
inline constexpr float rpm = pi / 30; // rad/s
inline constexpr Vec3 left_axis{1, 0, 0}, up_axis{0, 1, 0}, forward_axis{0, 0, 1};

/// The car that hand calculations assume: 1,500 kg, with a wheelbase of 2.6 m and its centre of mass 0.55 m high.
VehicleDesc plain_car();
/// The same on `count` axles, spread over its wheelbase, of which the first steers and the last drives.
VehicleDesc car_with_axles(std::size_t count);
/// That car, and each preset that has an engine.
std::vector<VehicleDesc> all_cars();
VehicleDesc on_file_tires(VehicleDesc desc);
/// With no drag and no rolling resistance.
VehicleDesc lossless(VehicleDesc desc);

/// How high the origin rests, if every wheel has the same load.
float rest_height(const VehicleDesc& desc);
/// A square of triangles in the plane y = 0.
Components mesh_floor(Quat rotation);

/// Puts a measurement in the report of --gtest_output, and passes when it is within a share of its target.
testing::AssertionResult figure(const std::string& name, float measured, float target, float share = 0.15f);
testing::AssertionResult is_finite(const Telemetry& telemetry);

struct Rig : Track {
    Entity car;

    /// Settled on the floor.
    explicit Rig(const VehicleDesc& desc = {}, const WorldConfig& config = {.sleeping = false});
    /// Just put down on `ground`, whose top passes through the origin, turned like its vehicle by `attitude`.
    Rig(const VehicleDesc& desc, const Components& ground, Quat attitude = {},
        const WorldConfig& config = {.sleeping = false});

    Telemetry now() const { return telemetry(car); }
    EntityState body() const { return state(car); }
    Vec3 up() const { return body().rotation * up_axis; }
    float dt() const { return 1 / world.config().tick_rate; }

    void hold(const VehicleInput& input, float seconds = 0) { drive(car, input, seconds); }
    void launch(float speed);
    /// Holds a speed with the pedals, and a share of the lock.
    void cruise(float speed, float steer, float seconds);
    /// Steps, and shows `watch` the result of each step.
    void watch(float seconds, const std::function<void(const Telemetry&)>& watch);
    /// Steps until `done`, and returns the time that took, or `limit`.
    float seconds_until(const std::function<bool(const Telemetry&)>& done, float limit = 60);
    float seconds_to_reach(float speed);
    /// The furthest that the origin gets from where it is now.
    float wander(float seconds);
    /// The share of the lock that gives a steering angle at the present speed.
    float steer_for(float angle) const;
    VehicleDesc desc() const;
};

} // namespace crumple::test
