#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

struct Stop {
    float distance = 0;
    int locked_steps = 0, abs_steps = 0;
};

Stop brake_from(Rig& rig, float speed) {
    rig.launch(speed);
    rig.hold({.brake = 1});
    Stop stop;
    rig.seconds_until([&](const Telemetry& t) {
        const auto locked = [](const WheelTelemetry& wheel) { return wheel.slip_ratio < -0.9f; };
        stop.locked_steps += t.speed > 1 && std::ranges::any_of(t.wheels, locked) ? 1 : 0;
        stop.abs_steps += t.abs_active ? 1 : 0;
        stop.distance = t.position.z;
        return t.speed < 0.1f;
    });
    return stop;
}

TEST(Brakes, abs_stops_shorter_and_locks_no_wheel) {
    Rig guarded;
    const Stop with = brake_from(guarded, 28);
    EXPECT_TRUE(figure("stop_with_abs", with.distance, 40.8f));
    EXPECT_EQ(with.locked_steps, 0);
    EXPECT_GT(with.abs_steps, 100);

    Rig bare({.aids{.abs = false}});
    const Stop without = brake_from(bare, 28);
    EXPECT_TRUE(figure("stop_without_abs", without.distance, 51.6f));
    EXPECT_GT(without.locked_steps, 140);
    EXPECT_EQ(without.abs_steps, 0);
}

TEST(Brakes, every_preset_stops_straight_near_its_limit_of_grip) {
    for (const VehicleDesc& desc : all_cars()) {
        for (const Surface surface : {Surface::asphalt, Surface::snow}) {
            Rig rig(desc, scenes::floor(2000, surface));
            const Stop stop = brake_from(rig, 20);
            const float friction = desc.tire_friction * (surface == Surface::snow ? 0.3f : 1);
            EXPECT_NEAR(square(20) / (2 * g * stop.distance), friction, 0.15f * friction) << desc.mass;
            EXPECT_EQ(stop.locked_steps, 0) << desc.mass;
            EXPECT_NEAR(rig.now().heading, 0, 1e-3f);
        }
    }
}

TEST(Brakes, abs_lets_the_car_steer_and_locked_wheels_do_not) {
    const auto swerve = [](bool abs) {
        Rig rig({.brake_torque = 20000, .aids{.abs = abs}});
        rig.launch(25);
        rig.hold({.brake = 1, .steer = 0.3f});
        rig.watch(2, [](const Telemetry& t) { ASSERT_LT(std::abs(t.drift_angle), radians(20)); });
        return -rig.body().position.x;
    };
    EXPECT_GT(swerve(true), 3);
    EXPECT_LT(std::abs(swerve(false)), 0.5f);
}

TEST(Brakes, bias_splits_the_torque) {
    Rig rig(lossless({.wheel_inertia = 0.01f, .brake_torque = 8000, .brake_bias = 0.7f}));
    rig.launch(20);
    rig.hold({.brake = 0.2f, .gear = 0}, 1);
    EXPECT_NEAR(rig.now().wheels[0].longitudinal_force, -1600 * 0.7f / 2 / 0.32f, 5);
    EXPECT_NEAR(rig.now().wheels[3].longitudinal_force, -1600 * 0.3f / 2 / 0.32f, 5);
}

TEST(Brakes, handbrake_locks_the_rear_and_swings_it_out) {
    Rig rig;
    rig.launch(20);
    rig.hold({.steer = 0.5f, .handbrake = 1}, 0.3f);
    EXPECT_EQ(rig.now().wheels[2].rpm, 0);
    EXPECT_GT(rig.now().wheels[0].rpm, 400);
    float widest = 0;
    rig.watch(3, [&](const Telemetry& t) { widest = std::max(widest, t.drift_angle); });
    EXPECT_TRUE(figure("handbrake_drift", degrees(widest), 88));
}

TEST(Brakes, drag_and_rolling_resistance_slow_a_coasting_car) {
    VehicleDesc by_coefficient;
    by_coefficient.drag_coefficient = 0.5f;
    by_coefficient.frontal_area = 3;
    for (const auto& [desc, drag] : {std::pair(VehicleDesc{}, 0.4f), std::pair(by_coefficient, 1.225f / 2 * 1.5f)}) {
        Rig rig(desc);
        rig.launch(30);
        rig.hold({.gear = 0}, 2);
        const float force = drag * square(rig.now().speed) + 0.012f * 1200 * g;
        const float expected = force / (1200 + 4 * 1.1f / square(0.32f)) / g;
        EXPECT_NEAR(rig.now().longitudinal_g, -expected, 0.01f * expected);
    }
}

TEST(Brakes, downforce_is_split_between_the_axles) {
    Rig rig(lossless({.downforce = 2, .downforce_front = 0.3f}));
    rig.launch(30);
    rig.hold({.gear = 0}, 3);
    const Telemetry t = rig.now();
    const float downforce = 2 * square(t.speed);
    EXPECT_NEAR(2 * t.wheels[0].load - 600 * g, 0.3f * downforce, 0.02f * downforce);
    EXPECT_NEAR(2 * t.wheels[2].load - 600 * g, 0.7f * downforce, 0.02f * downforce);
    EXPECT_NEAR(t.speed, 30, 0.05f);
}

} // namespace
} // namespace crumple::test
