#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

/// The slope rises towards +Z.
Quat tilt(float angle) { return rotation_about(left_axis, -radians(angle)); }

Components box_slope(float angle, float friction = 1) {
    Components slope = scenes::block(tilt(angle) * Vec3{0, -0.5f, 0}, {200, 0.5f, 200}, tilt(angle));
    slope.body->friction = friction;
    return slope;
}

/// `heading` is in degrees from straight uphill.
float creep(const VehicleDesc& desc, const Components& ground, float angle, float heading, const VehicleInput& input) {
    Rig rig(desc, ground, tilt(angle) * rotation_about(up_axis, radians(heading)));
    rig.hold(input, 3);
    return rig.wander(60);
}

TEST(Standstill, braked_car_stays_on_a_slope_whichever_way_it_faces) {
    for (const float heading : {0.0f, 45.0f, 90.0f, 140.0f, 180.0f, 250.0f}) {
        EXPECT_LT(creep(plain_car(), box_slope(20), 20, heading, {.brake = 1}), 1e-3f) << heading;
        EXPECT_LT(creep(plain_car(), mesh_floor(tilt(20)), 20, heading, {.brake = 1}), 1e-3f) << heading;
    }
}

TEST(Standstill, every_preset_stays_on_a_slope) {
    for (const VehicleDesc& desc : all_cars()) {
        for (const float heading : {0.0f, 60.0f, 180.0f}) {
            EXPECT_LT(creep(desc, box_slope(20), 20, heading, {.brake = 1}), 1e-3f) << desc.mass << " " << heading;
        }
    }
}

TEST(Standstill, handbrake_alone_holds_in_neutral) {
    for (const float heading : {0.0f, 45.0f, 90.0f, 180.0f}) {
        EXPECT_LT(creep(plain_car(), box_slope(20), 20, heading, {.handbrake = 1, .gear = 0}), 1e-3f) << heading;
    }
}

TEST(Standstill, automatic_holds_itself_until_asked_to_move) {
    for (const float heading : {0.0f, 45.0f, 180.0f}) {
        EXPECT_LT(creep(plain_car(), box_slope(20), 20, heading, {}), 1e-3f) << heading;
    }
    Rig rig(plain_car(), box_slope(10), tilt(10));
    rig.run(3);
    const float start = rig.body().position.z;
    rig.hold({.throttle = 0.6f});
    rig.watch(3, [&](const Telemetry& t) { ASSERT_GT(t.position.z, start - 0.03f); });
    EXPECT_GT(rig.now().forward_speed, 1);
}

TEST(Standstill, other_tyres_and_wheels_hold_too) {
    VehicleDesc by_points = plain_car();
    by_points.tires.model = TireModel::grip_curve;
    VehicleDesc cylinders = plain_car();
    cylinders.wheel_shape = WheelShape::cylinder;
    for (const VehicleDesc& desc : {on_file_tires(plain_car()), by_points, cylinders, car_with_axles(4)}) {
        for (const float heading : {0.0f, 45.0f, 90.0f, 180.0f}) {
            EXPECT_LT(creep(desc, mesh_floor(tilt(20)), 20, heading, {.brake = 1}), 1e-3f) << heading;
        }
    }
}

TEST(Standstill, car_holds_at_any_tick_rate) {
    for (const float rate : {30.0f, 120.0f, 240.0f}) {
        Rig rig(plain_car(), box_slope(20), tilt(20) * rotation_about(up_axis, 1),
                {.tick_rate = rate, .sleeping = false});
        rig.hold({.brake = 1}, 3);
        EXPECT_LT(rig.wander(60), 1e-3f) << rate;
    }
}

TEST(Standstill, braked_car_holds_against_a_host_that_pushes_it_between_steps) {
    Rig rig(plain_car());
    rig.hold({.brake = 1});
    const auto push_for = [&](float seconds) {
        rig.watch(seconds, [&](const Telemetry& t) {
            must(rig.world.apply_impulse(rig.car, Vec3{2000, 0, 1000} * rig.dt(), t.position + Vec3{0, 0.3f, 1}));
        });
    };
    push_for(3);
    const Vec3 start = rig.body().position;
    push_for(60);
    EXPECT_TRUE(near(rig.body().position, start, 1e-3f));
}

TEST(Standstill, friction_decides_whether_a_braked_car_slides) {
    // tan 20° is 0.364.
    for (const float heading : {0.0f, 90.0f, 180.0f}) {
        EXPECT_LT(creep(plain_car(), box_slope(20, 0.45f), 20, heading, {.brake = 1}), 1e-3f) << heading;
        Rig rig(plain_car(), box_slope(20, 0.2f), tilt(20) * rotation_about(up_axis, radians(heading)));
        rig.hold({.brake = 1}, 3);
        EXPECT_GT(rig.now().speed, 3 * g * (std::sin(radians(20)) - 0.21f * std::cos(radians(20)))) << heading;
    }
}

TEST(Standstill, released_car_rolls_at_once_even_from_sleep) {
    for (const VehicleDesc& desc : all_cars()) {
        const float turning_mass = 4 * desc.wheel_inertia / square(desc.wheel_radius);
        const float expected = g * (std::sin(radians(5)) - desc.tires.rolling_resistance * std::cos(radians(5))) *
                               desc.mass / (desc.mass + turning_mass);
        for (const bool sleeping : {false, true}) {
            Rig rig(desc, box_slope(5), tilt(5), {.sleeping = sleeping});
            rig.hold({.brake = 1}, 10);
            ASSERT_EQ(rig.body().sleeping, sleeping);
            rig.hold({.gear = 0}, 0.25f);
            EXPECT_NEAR(rig.now().forward_speed, -0.25f * expected, 0.025f * expected) << desc.mass;
            rig.run(1.75f);
            EXPECT_NEAR(rig.now().forward_speed, -2 * expected, 0.03f * expected) << desc.mass;
        }
    }
}

TEST(Standstill, car_in_neutral_rolls_only_where_the_slope_beats_rolling_resistance) {
    // 0.012 is the tangent of 0.69°.
    EXPECT_LT(creep(plain_car(), box_slope(0.5f), 0.5f, 0, {.gear = 0}), 1e-3f);
    EXPECT_GT(creep(plain_car(), box_slope(0.9f), 0.9f, 0, {.gear = 0}), 10);
}

TEST(Standstill, four_six_and_eight_wheels_brake_to_a_dead_stop) {
    for (const std::size_t axles : {2, 3, 4}) {
        Rig rig(car_with_axles(axles));
        rig.launch(5);
        rig.hold({.brake = 1});
        EXPECT_LT(rig.seconds_until([](const Telemetry& t) { return t.forward_speed < 0.01f; }), 1);
        rig.run(1.5f);
        rig.watch(1, [&](const Telemetry& t) {
            ASSERT_LT(t.speed, 1e-3f) << axles;
            ASSERT_THAT(t.wheels, testing::Each(testing::Field(&WheelTelemetry::rpm, 0)));
        });
    }
}

TEST(Standstill, steering_with_the_brake_held_does_not_walk_the_car) {
    for (const VehicleDesc& desc : all_cars()) {
        Rig rig(desc);
        const Vec3 start = rig.body().position;
        float time = 0;
        rig.watch(20, [&](const Telemetry& t) {
            time += rig.dt();
            rig.hold({.brake = 1, .steer = std::sin(2 * time)});
            ASSERT_TRUE(is_finite(t));
        });
        EXPECT_TRUE(near(rig.body().position, start, 0.01f));
    }
}

TEST(Standstill, stronger_brake_beats_the_drive_on_its_axle) {
    VehicleDesc desc = plain_car();
    desc.engine.torque_curve = {{0, 100}};
    desc.gearbox = {.ratios{1}, .final_drive = 10, .efficiency = 1};
    desc.brake_torque = 3000;
    desc.brake_bias = 0;
    Rig rig(desc);
    rig.hold({.throttle = 1, .brake = 1});
    EXPECT_LT(rig.wander(10), 1e-3f);
    EXPECT_NEAR(rig.now().engine_torque, 100, 1);
    rig.hold({.throttle = 1, .brake = 0.2f});
    EXPECT_GT(rig.wander(3), 1);
}

TEST(Standstill, parked_car_sleeps_and_wakes_for_its_driver) {
    for (const VehicleInput& input : {VehicleInput{.throttle = 0.5f}, VehicleInput{.throttle = -0.5f}}) {
        Rig rig({}, WorldConfig{});
        ASSERT_TRUE(rig.body().sleeping);
        EXPECT_EQ(rig.wander(5), 0);
        rig.hold(input, 2);
        EXPECT_GT(rig.now().forward_speed * input.throttle, 0.5f);
    }
}

TEST(Standstill, sleeping_car_wakes_when_its_clutch_comes_in) {
    Rig rig({.engine{.auto_clutch = false}, .gearbox{.automatic = false}}, scenes::floor(), {}, WorldConfig{});
    rig.hold({.clutch = 1}, 4);
    ASSERT_TRUE(rig.body().sleeping);
    rig.hold({}, 4);
    // The governor holds the idle, in first gear.
    EXPECT_NEAR(rig.now().forward_speed, 850 * rpm / (3.3f * 3.7f) * 0.32f, 0.1f);
}

TEST(Standstill, sleeping_car_falls_when_its_ground_goes) {
    Rig rig({}, WorldConfig{});
    ASSERT_TRUE(rig.body().sleeping);
    must(rig.world.despawn(rig.floor));
    rig.run(1);
    EXPECT_NEAR(rig.body().linear_velocity.y, -g, 0.2f);
}

} // namespace
} // namespace crumple::test
