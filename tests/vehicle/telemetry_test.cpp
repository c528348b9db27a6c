#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

TEST(Telemetry, right_turn_is_positive_and_goes_towards_minus_x) {
    Rig rig;
    rig.launch(20);
    rig.cruise(20, 0.15f, 3);
    const Telemetry t = rig.now();
    EXPECT_LT(t.position.x, -5);
    EXPECT_LT(t.heading, -0.3f);
    EXPECT_EQ(t.steer, 0.15f);
    EXPECT_GT(t.steer_angle, 0);
    EXPECT_NEAR(t.yaw_rate, -rig.body().angular_velocity.y, 0.003f);
    EXPECT_NEAR(t.lateral_g, t.speed * t.yaw_rate / g, 0.01f);
    EXPECT_GT(t.drift_angle, 0);
    EXPECT_GT(t.wheels[0].load, t.wheels[1].load);
    for (const WheelTelemetry& wheel : t.wheels) {
        EXPECT_GT(wheel.slip_angle, 0);
        EXPECT_GT(wheel.lateral_force, 0);
        EXPECT_LT(wheel.aligning_moment, 0);
        EXPECT_EQ(wheel.skid, 0);
    }
}

TEST(Telemetry, describes_a_car_under_power) {
    Rig rig;
    rig.hold({.throttle = 0.7f}, 3);
    const Telemetry before = rig.now();
    rig.step();
    const Telemetry t = rig.now();
    EXPECT_NEAR(t.forward_speed, rig.body().linear_velocity.z, 0.01f);
    EXPECT_FLOAT_EQ(t.speed_kmh, 3.6f * t.speed);
    EXPECT_NEAR(t.longitudinal_g * g, (t.speed - before.speed) * 60, 0.02f);
    EXPECT_NEAR(t.rpm_norm, (t.rpm - 850) / (6500 - 850), 1e-4f);
    EXPECT_NEAR(t.engine_energy - before.engine_energy, t.engine_torque * t.rpm * rpm / 60, 1);
    EXPECT_EQ(std::tuple(t.gear, t.gear_count, t.clutch, t.throttle, t.power_scale), std::tuple(1, 5, 1, 0.7f, 1));
    EXPECT_FALSE(t.shifting || t.rev_limiter || t.abs_active || t.tcs_active || t.airborne);

    const WheelTelemetry& rear = t.wheels[2];
    EXPECT_GT(rear.longitudinal_force, 0);
    EXPECT_GT(rear.compression, t.wheels[0].compression);
    EXPECT_NEAR(rear.slip_ratio, rear.rpm * rpm * rear.radius / t.speed - 1, 1e-3f);
    EXPECT_NEAR(std::remainder(rear.spin_angle - before.wheels[2].spin_angle, 2 * pi), rear.rpm * rpm / 60, 1e-4f);
}

TEST(Telemetry, wheel_centres_match_the_pose_after_the_step) {
    Rig rig;
    rig.launch(30);
    rig.hold({.steer = 0.1f}, 1);
    const Pose pose{rig.body().position, rig.body().rotation};
    const WheelTelemetry wheel = rig.now().wheels[1];
    EXPECT_TRUE(near(wheel.local_center, {-0.78f, -0.164f - 0.4f + wheel.compression, 1.3f}, 1e-6f));
    EXPECT_TRUE(near(wheel.position, pose * wheel.local_center, 1e-5f));
    // The contact stays where the step found it.
    EXPECT_TRUE(near(wheel.contact_point, wheel.position - up_axis * 0.32f - rig.body().linear_velocity / 60, 0.02f));
    EXPECT_NEAR(wheel.contact_point.y, 0, 1e-4f);
    EXPECT_TRUE(near(wheel.contact_normal, up_axis, 1e-6f));
}

TEST(Telemetry, locked_wheels_skid) {
    Rig rig({}, scenes::floor(2000, Surface::wet));
    rig.launch(20);
    rig.hold({.handbrake = 1}, 0.5f);
    const Telemetry t = rig.now();
    EXPECT_EQ(std::tuple(t.handbrake, t.skid, t.skid_mean), std::tuple(1, 1, 0.5f));
    EXPECT_EQ(t.wheels[3].slip_ratio, -1);
    EXPECT_EQ(t.wheels[3].surface, Surface::wet);
}

TEST(Telemetry, car_in_the_air_has_no_load_and_no_skid) {
    Rig rig;
    must(rig.world.reset(rig.car, {.position = Vec3{0, 50, 0}}));
    rig.hold({.throttle = 1}, 1);
    EXPECT_TRUE(rig.now().airborne);
    for (const WheelTelemetry& wheel : rig.now().wheels) {
        EXPECT_EQ(std::tuple(wheel.in_contact, wheel.load, wheel.skid, wheel.slip_ratio), std::tuple(false, 0, 0, 0));
    }
}

} // namespace
} // namespace crumple::test
