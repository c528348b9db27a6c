// Input shaping, tuning and resetting.
#include "vehicle/rig.hpp"

namespace crumple::test {
namespace {

TEST(Controls, keys_ramp_the_pedals_and_triggers_do_not) {
    Rig rig({.aids{.throttle_rise = 2, .throttle_fall = 1, .brake_rise = 3, .brake_fall = 0.5f}});
    must(rig.world.set_input(rig.car, {.throttle = 1, .brake = 1}));
    rig.run(0.25f);
    EXPECT_NEAR(rig.now().throttle, 0.5f, 1e-4f);
    EXPECT_NEAR(rig.now().brake, 0.75f, 1e-4f);
    must(rig.world.set_input(rig.car, {}));
    rig.run(0.25f);
    EXPECT_NEAR(rig.now().throttle, 0.25f, 1e-4f);
    EXPECT_NEAR(rig.now().brake, 0.625f, 1e-4f);
    rig.hold({.throttle = 0.9f}, rig.dt());
    EXPECT_EQ(rig.now().throttle, 0.9f);
    EXPECT_EQ(rig.now().brake, 0);
}

TEST(Controls, steering_moves_at_its_rates) {
    Rig rig;
    must(rig.world.set_input(rig.car, {.steer = 1}));
    rig.run(0.2f);
    EXPECT_NEAR(rig.now().steer, 0.2f * 2.5f, 1e-3f);
    must(rig.world.set_input(rig.car, {}));
    rig.run(0.1f);
    EXPECT_NEAR(rig.now().steer, 0.5f - 0.1f * 4, 1e-3f);
    rig.hold({.steer = -1}, 0.1f);
    EXPECT_EQ(rig.now().steer, -1);

    Rig fast;
    fast.launch(30);
    must(fast.world.set_input(fast.car, {.steer = 1}));
    fast.run(0.2f);
    EXPECT_NEAR(fast.now().steer, 0.5f / (1 + 0.03f * 30), 0.005f);
}

TEST(Controls, lock_narrows_with_speed) {
    for (const auto& [speed, lock] : {std::pair(0.0f, 31.5f), {32, 11.2f}}) {
        Rig rig;
        rig.launch(speed);
        rig.hold({.steer = 1}, 0.2f);
        EXPECT_NEAR(degrees(rig.now().steer_angle), lock, 0.05f);
    }
}

TEST(Controls, tuning_acts_on_a_moving_car_and_is_kept) {
    Rig rig;
    rig.launch(20);
    VehicleDesc desc;
    desc.spring_stiffness = 70000;
    must(rig.world.tune(rig.car, desc));
    rig.hold({.gear = 0}, 2);
    EXPECT_GT(rig.now().speed, 19);
    EXPECT_NEAR(rig.now().wheels[0].compression + rig.now().wheels[2].compression, 600 * g / 70000, 1e-4f);
    EXPECT_EQ(rig.desc().spring_stiffness, 70000);
}

TEST(Controls, tuning_away_the_present_gear_or_a_lock_leaves_the_car_driving) {
    Rig rig({.differential{DifferentialKind::locked}});
    rig.launch(30);
    rig.cruise(30, 0.1f, 4);
    must(rig.world.tune(rig.car, {.gearbox{.ratios{2, 1}}}));
    rig.cruise(30, 0.1f, 4);
    const Telemetry t = rig.now();
    EXPECT_EQ(t.gear, 2);
    EXPECT_NEAR(t.speed, 30, 0.5f);
    EXPECT_NEAR(t.wheels[2].longitudinal_force, t.wheels[3].longitudinal_force, 50);
}

TEST(Controls, tuning_cannot_change_the_layout) {
    Rig rig;
    const std::uint64_t before = rig.world.hash();
    const auto refuses = [&](const VehicleDesc& desc, std::string_view field) {
        return refused(rig.world.tune(rig.car, desc), ErrorCode::vehicle_desc, field);
    };
    EXPECT_TRUE(refuses({.mass = 1300}, "mass"));
    EXPECT_TRUE(refuses({.chassis_half_extents{1, 1, 1}}, "chassis_half_extents"));
    EXPECT_TRUE(refuses({.center_of_mass = Vec3{}}, "center_of_mass"));
    EXPECT_TRUE(refuses({.axles = car_with_axles(3).axles}, "axles"));
    EXPECT_TRUE(refuses({.wheel_radius = 0.4f}, "wheel_radius"));
    VehicleDesc larger_rear;
    larger_rear.axles[1].wheel_radius = 0.4f;
    EXPECT_TRUE(refuses(larger_rear, "axles"));
    EXPECT_TRUE(refuses({.suspension_droop = -1}, "suspension_droop"));
    EXPECT_EQ(rig.world.hash(), before);
}

TEST(Controls, reset_stands_an_overturned_car_on_its_wheels) {
    Rig rig;
    rig.hold({.throttle = 1}, 5);
    must(rig.world.reset(rig.car, {Vec3{5, 0.1f, 5}, rotation_about(up_axis, 1) * rotation_about(forward_axis, pi)}));
    rig.run(1);
    must(rig.world.reset(rig.car));
    EXPECT_EQ(rig.now().speed, 0);
    EXPECT_EQ(rig.now().gear, 1);
    rig.run(2);
    EXPECT_TRUE(near(rig.body().position, {5, scenes::ride_height, 5}, 0.005f));
    EXPECT_NEAR(rig.now().heading, 1, 1e-3f);
}

} // namespace
} // namespace crumple::test
