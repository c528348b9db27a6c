#include "arcade/lot.hpp"

namespace crumple::test {
namespace {

constexpr CarDrive racer{.max_speed = 46, .acceleration = 23, .braking = 43};

class CarDriveAt : public testing::TestWithParam<float> {
protected:
    Lot lot{WorldConfig{.tick_rate = GetParam()}};

    Entity launch(const CarDrive& drive, float speed) { return lot.launch(box_car(0, 0, {}, drive), {0, 0, speed}); }
    float turning_radius(Entity car) const { return lot.telemetry(car).speed / lot.telemetry(car).yaw_rate; }
};

INSTANTIATE_TEST_SUITE_P(TickRates, CarDriveAt, testing::Values(20.0f, 60.0f, 240.0f));

TEST_P(CarDriveAt, accelerates_to_its_top_speed_brakes_and_reverses) {
    const Entity car = launch(racer, 0);
    lot.drive(car, {.throttle = 1}, 1);
    EXPECT_NEAR(lot.velocity(car).z, 23, 1e-3f);
    lot.run(2);
    EXPECT_FLOAT_EQ(lot.velocity(car).z, 46);

    const float start = lot.position(car).z;
    lot.drive(car, {.brake = 1}, 2);
    EXPECT_EQ(lot.velocity(car), Vec3{});
    EXPECT_NEAR(lot.position(car).z - start, square(46) / (2 * 43), 46 / GetParam());

    must(lot.world.set_velocity(car, {0, 0, 43}));
    lot.drive(car, {.throttle = -1}, 0.5f);
    EXPECT_NEAR(lot.velocity(car).z, 21.5f, 1e-2f) << "it brakes first";
    lot.run(2);
    EXPECT_FLOAT_EQ(lot.velocity(car).z, -racer.reverse_speed);
    lot.drive(car, {}, 2);
    EXPECT_NEAR(lot.velocity(car).z, 2 * racer.coasting - racer.reverse_speed, 1e-3f);
}

TEST_P(CarDriveAt, turns_on_its_radius_when_slow_and_on_its_grip_when_fast) {
    const Entity slow = launch({.max_speed = 4, .turn_radius = 7}, 4);
    const Entity fast = lot.launch(box_car(-500, 0, {}, {.max_speed = 30, .grip = 18}), {0, 0, 30});
    must(lot.world.set_input(slow, {.throttle = 1, .steer = 1}));
    lot.drive(fast, {.throttle = 1, .steer = -1}, 3);
    EXPECT_NEAR(turning_radius(slow), 7, 0.07f);
    EXPECT_LT(lot.position(slow).x, -5) << "right is -X";
    EXPECT_NEAR(turning_radius(fast), -square(30) / 18, 0.5f);
    EXPECT_NEAR(lot.telemetry(fast).speed, 30, 0.1f);
    EXPECT_LT(std::abs(lot.telemetry(fast).drift_angle), radians(4));
}

TEST_P(CarDriveAt, turns_in_within_a_fifth_of_a_second) {
    const Entity car = launch({.max_speed = 25}, 25);
    lot.drive(car, {.throttle = 1, .steer = 1}, 0.2f);
    EXPECT_GT(lot.telemetry(car).yaw_rate, 0.9f * CarDrive{}.grip / 25);
}

TEST_P(CarDriveAt, a_slide_is_held_by_throttle_and_steering_and_ends_when_they_are_let_go) {
    const Entity car = launch({.max_speed = 25}, 25);
    lot.drive(car, {.throttle = 1, .steer = 1, .handbrake = 1}, 0.25f);
    lot.drive(car, {.throttle = 1, .steer = 1}, 1);
    for (int second = 0; second < 8; ++second) {
        lot.run(1);
        EXPECT_THAT(degrees(lot.telemetry(car).drift_angle), testing::AllOf(testing::Gt(22), testing::Lt(36)));
        EXPECT_GT(lot.telemetry(car).speed, 23);
    }
    lot.drive(car, {.throttle = 1, .steer = 0.5f}, 1.5f);
    EXPECT_NEAR(degrees(lot.telemetry(car).drift_angle), 15, 3) << "the steering sets the angle";
    lot.drive(car, {.throttle = 1, .steer = -1}, 1.5f);
    EXPECT_LT(degrees(lot.telemetry(car).drift_angle), -22) << "and swings it to the other side";
    lot.drive(car, {.throttle = 1}, 1);
    EXPECT_LT(std::abs(lot.telemetry(car).drift_angle), radians(1));
    EXPECT_EQ(lot.telemetry(car).skid, 0);
}

TEST_P(CarDriveAt, a_car_with_no_slip_does_not_slide) {
    const Entity car = launch({.slip = 0}, 25);
    lot.drive(car, {.steer = 1, .handbrake = 1}, 1);
    EXPECT_LT(std::abs(lot.telemetry(car).drift_angle), radians(4));
}

TEST_P(CarDriveAt, lies_along_the_hills) {
    must(lot.world.despawn(lot.floor));
    lot.spawn({.body = Body{.kind = BodyKind::fixed, .shape = scenes::hills(100)}});
    const Entity car = launch({.max_speed = 20}, 20);
    lot.drive(car, {.throttle = 1, .steer = 0.3f}, 0.5f);
    for (int sample = 0; sample < 40; ++sample) {
        lot.run(0.25f);
        const EntityState state = lot.state(car);
        for (const Vec3 corner : {Vec3{0.9f, -0.5f, 2}, Vec3{-0.9f, -0.5f, 2}, Vec3{0, -0.5f, -2}}) {
            const Vec3 at = Pose{state.position, state.rotation} * corner;
            ASSERT_NEAR(at.y, scenes::hill_height(at.x, at.z), 0.02f);
        }
    }
}

TEST_P(CarDriveAt, flies_off_a_ramp_as_far_as_a_stone_would) {
    constexpr float slope = 0.25f;
    constexpr float speed = 20;
    lot.spawn({.body = Body{.kind = BodyKind::fixed,
                            .shape = MeshShape{{{-9, 0, 10}, {0, 2, 18}, {9, 0, 10}, {-9, 2, 18}, {9, 2, 18}},
                                               {0, 1, 2, 0, 3, 1, 2, 1, 4}}}});
    const Entity car = launch({.coasting = 0}, speed);
    lot.run(1);
    ASSERT_TRUE(lot.telemetry(car).airborne);
    while (lot.telemetry(car).airborne) {
        lot.step();
    }
    const float rise = slope * speed;
    const float flight = (rise + std::sqrt(square(rise) + 2 * standard_gravity * 2)) / standard_gravity;
    EXPECT_NEAR(lot.position(car).z, 18 + speed * flight, 0.1f + 1.5f * speed / GetParam());
    EXPECT_FLOAT_EQ(lot.position(car).y, 0.5f);
}

TEST_P(CarDriveAt, a_driver_takes_it_round_a_corner_to_the_end_of_its_path) {
    Components driven = box_car(0, 0, {}, racer);
    driven.path_driver = {.points{{0, 0, 0}, {0, 0, 150}, {80, 0, 150}},
                          .speed = 25,
                          .lateral_acceleration = 12,
                          .acceleration = 10,
                          .braking = 12};
    const Entity car = lot.spawn(driven);
    float fastest = 0;
    for (int sample = 0; sample < 200; ++sample) {
        lot.run(0.1f);
        const Vec3 at = lot.position(car);
        fastest = std::max(fastest, lot.telemetry(car).speed);
        ASSERT_LT(std::min(std::abs(at.x), std::abs(at.z - 150)), driven.path_driver->corner_cut) << at;
    }
    EXPECT_NEAR(fastest, 25, 0.5f);
    EXPECT_TRUE(near(lot.position(car), {80, 0.5f, 150}, 0.5f));
    EXPECT_EQ(lot.count(EventKind::path_finished), 1);
}

TEST(CarDrive, stays_level_where_there_is_no_ground) {
    Lot lot;
    must(lot.world.despawn(lot.floor));
    const Entity car = lot.spawn(box_car(0, 0, {}, racer));
    lot.drive(car, {.throttle = 1}, 1);
    EXPECT_EQ(lot.position(car).y, 0.5f);
    EXPECT_NEAR(lot.velocity(car).z, 23, 1e-3f);
}

TEST(CarDrive, falls_once_it_has_left_the_ground_over_an_edge) {
    Lot lot;
    const Entity car = lot.spawn(box_car(0, 0));
    lot.step();
    must(lot.world.despawn(lot.floor));
    lot.run(1);
    EXPECT_NEAR(lot.position(car).y, 0.5f - standard_gravity / 2, 1e-3f);
}

TEST(CarDrive, mounts_a_kerb_without_a_jump_and_keeps_to_its_own_deck) {
    Lot lot;
    lot.spawn(scenes::block({0, 0.1f, 60}, {5, 0.1f, 50}));
    lot.spawn(scenes::block({0, 5, 30}, {5, 0.5f, 50}));
    const Entity below = lot.launch(box_car(0, 0, {.height = 1}), {0, 0, 20});
    Components high = box_car(0, 0, {.height = 1});
    high.mesh_primitive->position->y = 6;
    const Entity above = lot.launch(high, {0, 0, 20});
    for (int step = 0; step < 120; ++step) {
        lot.step();
        ASSERT_NEAR(lot.position(below).y, lot.position(below).z < 10 ? 0.5f : 0.7f, 1e-5f);
        ASSERT_NEAR(lot.position(above).y, 6, 1e-5f);
    }
}

TEST(CarDrive, comes_up_out_of_the_ground_and_follows_ground_that_is_changed) {
    Lot lot;
    Components sunk = box_car(0, 0);
    sunk.transform.emplace();
    const Entity car = lot.spawn(sunk);
    lot.step();
    EXPECT_EQ(lot.position(car).y, 0.5f);
    must(lot.world.set(lot.floor, {.transform = Transform3D{{0, -3.5f, 0}}}));
    lot.run(0.5f);
    EXPECT_NEAR(lot.position(car).y, 0.5f - standard_gravity * square(0.5f) / 2, 1e-3f);
    must(lot.world.reset(car, {.yaw = 1}));
    EXPECT_EQ(lot.position(car).y, -2.5f);
    EXPECT_NEAR(lot.telemetry(car).heading, 1, 1e-6f);
}

TEST(CarDrive, keys_reach_only_the_cars_that_take_them) {
    Lot lot;
    const Entity player = lot.spawn(box_car(0, 0, {}, {}));
    const Entity other = lot.spawn(box_car(50, 0, {}, {.keyboard_controlled = false}));
    must(lot.world.set_keyboard_input({.throttle = 1, .steer = 1}));
    lot.step();
    EXPECT_LT(lot.telemetry(player).steer, 0.5f) << "keys are ramped";
    lot.run(0.5f);
    EXPECT_EQ(lot.telemetry(player).steer, 1);
    EXPECT_GT(lot.telemetry(player).speed, 7);
    EXPECT_EQ(lot.velocity(other), Vec3{});
}

TEST(CarDrive, keeps_its_motion_through_edits_and_the_removal_of_others) {
    Lot lot;
    const Entity first = lot.spawn(box_car(50, 0));
    const Entity car = lot.launch(box_car(0, 0), {0, 0, 10});
    lot.run(1);
    must(lot.world.despawn(first));
    Components longer = box_car(0, 0);
    longer.mesh_primitive->depth = 6;
    must(lot.world.set(car, longer));
    must(lot.world.apply_impulse(car, {0, 0, 2 * lot.state(car).mass}));
    lot.run(1);
    EXPECT_TRUE(near(lot.position(car), {0, 0.5f, 22}, 1e-3f));

    must(lot.world.set(car, box_car(9, 9)));
    EXPECT_EQ(lot.position(car), (Vec3{9, 0.5f, 9}));
    must(lot.world.set(car, {}, {Component::car_drive}));
    lot.run(1);
    EXPECT_EQ(lot.position(car), (Vec3{9, 0.5f, 9}));
}

} // namespace
} // namespace crumple::test
