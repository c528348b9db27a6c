#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

float turning_radius(Rig& rig, float steer) {
    rig.cruise(2, steer, 6);
    return rig.now().forward_speed / rig.now().yaw_rate;
}

TEST(Axles, two_to_twelve_share_the_weight_and_drive) {
    for (std::size_t count = 2; count <= 12; ++count) {
        Rig rig(car_with_axles(count));
        ASSERT_EQ(rig.now().wheels.size(), 2 * count);
        for (const WheelTelemetry& wheel : rig.now().wheels) {
            EXPECT_NEAR(wheel.load, 1500 * g / static_cast<float>(2 * count), 0.002f * wheel.load) << count;
        }
        EXPECT_LT(rig.seconds_to_reach(5), 12) << count;
        rig.hold({.brake = 1}, 3);
        EXPECT_LT(rig.wander(5), 1e-4f) << count;
    }
}

TEST(Axles, three_wheeler_stands_on_its_single_wheel_and_steers_with_it) {
    VehicleDesc desc;
    desc.axles[0].track = 0;
    desc.axles[0].spring_stiffness = 70000;
    Rig rig(desc);
    ASSERT_EQ(rig.now().wheels.size(), 3);
    EXPECT_NEAR(rig.now().wheels[0].load, 600 * g, 5);
    EXPECT_EQ(rig.now().wheels[0].local_center.x, 0);
    const float radius = turning_radius(rig, 0.5f);
    EXPECT_NEAR(radius, 2.6f / std::tan(rig.now().steer_angle), 0.02f * radius);
}

TEST(Axles, single_driven_wheel_gets_all_of_the_torque) {
    VehicleDesc desc;
    desc.axles[1].track = 0;
    desc.axles[1].spring_stiffness = 70000;
    desc.differential.kind = DifferentialKind::locked;
    EXPECT_NEAR(Rig(desc).seconds_to_reach(20), Rig().seconds_to_reach(20), 0.3f);
}

TEST(Axles, trailer_on_one_axle_follows_a_car) {
    Rig rig;
    const VehicleDesc cart{.mass = 400,
                           .chassis_half_extents{0.7f, 0.2f, 1},
                           .axles{{.position = -0.15f}},
                           .spring_stiffness = 22000,
                           .damper = 1800,
                           .brake_torque = 1000};
    const Entity trailer = rig.spawn({.transform = Transform3D{{0, scenes::ride_height, -4.3f}},
                                      .joint = Joint{JointKind::ball, rig.car, {0, -0.35f, 2.1f}},
                                      .vehicle = Vehicle{.overrides = cart}});
    rig.cruise(15, 0.05f, 15);
    EXPECT_NEAR(rig.telemetry(trailer).yaw_rate, rig.now().yaw_rate, 0.002f);
    EXPECT_NEAR(rig.telemetry(trailer).wheels[0].rpm * rpm * 0.32f, 15, 0.3f);
}

TEST(Axles, ackermann_aims_both_front_wheels_at_one_centre) {
    for (const float ackermann : {0.0f, 1.0f}) {
        Rig rig({.ackermann = ackermann});
        rig.hold({.steer = 1}, 1);
        const std::vector<WheelTelemetry> wheels = rig.now().wheels;
        EXPECT_NEAR(1 / std::tan(wheels[0].steer_angle) - 1 / std::tan(wheels[1].steer_angle), ackermann * 1.56f / 2.6f,
                    1e-4f);
        EXPECT_EQ(wheels[2].steer_angle, 0);
    }
}

TEST(Axles, rear_steering_halves_the_circle_or_makes_the_car_crab) {
    VehicleDesc desc;
    desc.axles[1].steer = -1;
    Rig tight(desc);
    const float radius = turning_radius(tight, 0.5f);
    EXPECT_NEAR(radius, 1.3f / std::tan(tight.now().steer_angle), 0.02f * radius);

    desc.axles[1].steer = 1;
    Rig crab(desc);
    crab.cruise(2, 0.5f, 6);
    EXPECT_NEAR(crab.now().yaw_rate, 0, 0.005f);
    EXPECT_NEAR(crab.now().drift_angle, -crab.now().steer_angle, 0.01f);
}

TEST(Axles, own_fields_take_the_place_of_the_vehicles) {
    VehicleDesc desc = lossless({.wheel_inertia = 0.01f});
    AxleDesc& rear = desc.axles[1];
    rear.wheel_radius = 0.4f;
    rear.suspension_rest = 0.278f;
    rear.spring_stiffness = 70000;
    rear.brake_torque = 400;
    rear.tires = TireDesc{.rolling_resistance = 0.05f};
    Rig rig(desc);
    EXPECT_NEAR(rig.now().wheels[2].compression, 300 * g / 70000, 1e-4f);
    EXPECT_TRUE(near(rig.up(), up_axis, 1e-3f));

    rig.launch(20);
    rig.hold({.brake = 0.5f, .gear = 0}, 1);
    const WheelTelemetry wheel = rig.now().wheels[2];
    EXPECT_NEAR(wheel.rpm * rpm * 0.4f, rig.now().speed, 0.02f * rig.now().speed);
    EXPECT_NEAR(wheel.longitudinal_force, -100 / 0.4f - 0.05f * wheel.load, 2);
}

} // namespace
} // namespace crumple::test
