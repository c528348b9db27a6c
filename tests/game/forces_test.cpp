#include "game/props.hpp"

namespace crumple::test {
namespace {

TEST(Forces, they_add_up_and_act_for_one_step_at_any_tick_rate) {
    for (const float tick_rate : {30.0f, 240.0f}) {
        Track track({.tick_rate = tick_rate, .gravity{}});
        const Entity crate = track.spawn(crate_at({0, 5, 0}));
        must(track.world.apply_force(crate, {200, 0, 0}));
        must(track.world.apply_force(crate, {100, 0, 0}));
        track.step(3);
        EXPECT_TRUE(near(track.state(crate).linear_velocity, {3 / tick_rate, 0, 0}, 1e-6f));
    }
}

TEST(Forces, a_torque_and_a_force_off_the_middle_turn_a_body_by_its_inertia) {
    Track track(weightless);
    const Entity plank = track.spawn({.transform = Transform3D{{0, 5, 0}, rotation_about({0, 0, 1}, pi / 2)},
                                      .body = Body{.shape = BoxShape{{2, 0.5f, 0.5f}}, .mass = 60}});
    constexpr float along = 60 * (1 + 1) / 12.0f;
    constexpr float across = 60 * (16 + 1) / 12.0f;
    must(track.world.apply_torque(plank, {0, 30, 0}));
    must(track.world.apply_force(plank, {0, 0, 85}, Vec3{0, 7, 0}));
    track.step();
    EXPECT_TRUE(near(track.state(plank).angular_velocity * 60, {2 * 85 / across, 30 / along, 0}, 5e-3f));
    EXPECT_TRUE(near(track.state(plank).linear_velocity * 60, {0, 0, 85.0f / 60}, 1e-4f));
}

TEST(Forces, its_weight_holds_a_body_still_in_the_air) {
    Track track;
    const Entity crate = track.spawn(crate_at({0, 5, 0}));
    for (int i = 0; i < 300; ++i) {
        must(track.world.apply_force(crate, {0, 100 * standard_gravity, 0}));
        track.step();
    }
    EXPECT_NEAR(track.state(crate).position.y, 5, 1e-3f);
}

TEST(Forces, downforce_wakes_a_car_and_reaches_its_tyres) {
    Track track(WorldConfig{});
    const Entity car = track.add_car();
    track.drive(car, {.brake = 1}, 6);
    ASSERT_TRUE(track.state(car).sleeping);
    for (int i = 0; i < 240; ++i) {
        must(track.world.apply_force(car, {0, -4000, 0}));
        track.step();
    }
    float load = 0;
    for (const WheelTelemetry& wheel : track.telemetry(car).wheels) {
        load += wheel.load;
    }
    EXPECT_NEAR(load, track.state(car).mass * standard_gravity + 4000, 20);
}

TEST(Forces, they_push_an_arcade_car_a_soft_body_and_a_vessel_by_their_mass) {
    Lot lot({.gravity{}, .sleeping = false, .water_level = -100});
    Components jelly = crate_at({10, 5, 0});
    jelly.soft_body = SoftBody{.material = SoftMaterial::jelly};
    const std::array pushed{lot.spawn(box_car(0, 0)), lot.spawn(jelly),
                            lot.spawn({.transform = Transform3D{{60, 50, 0}}, .vessel = Vessel{}})};
    for (int i = 0; i < 30; ++i) {
        for (const Entity entity : pushed) {
            must(lot.world.apply_force(entity, {0, 0, 2 * lot.state(entity).mass}));
        }
        lot.step();
    }
    for (const Entity entity : pushed) {
        EXPECT_NEAR(lot.velocity(entity).z, 1, 0.03f) << entity.index;
    }
}

TEST(Forces, one_that_waits_for_its_step_is_state_and_goes_with_its_body) {
    Track track(weightless);
    const Entity crate = track.spawn(crate_at({0, 5, 0}));
    EXPECT_TRUE(is_state(track.world, [&] { must(track.world.apply_torque(crate, {1, 0, 0})); }));
    must(track.world.apply_force(crate, {1000, 0, 0}));
    must(track.world.despawn(crate));
    const Entity successor = track.spawn(crate_at({0, 5, 0}));
    track.step();
    EXPECT_EQ(track.state(successor).linear_velocity, Vec3{});
}

TEST(Forces, a_wrong_one_is_refused_and_changes_nothing) {
    Lot lot;
    World& world = lot.world;
    const Entity crate = lot.spawn(crate_at({0, 5, 0}));
    const Entity car = lot.spawn(box_car(9, 0));
    const Entity gone = lot.spawn({});
    must(world.despawn(gone));
    const std::uint64_t hash = world.hash();
    for (const Vec3 bad : {Vec3{NAN, 0, 0}, Vec3{0, 0, INFINITY}}) {
        EXPECT_TRUE(refused(world.apply_force(crate, bad), ErrorCode::range, "force"));
        EXPECT_TRUE(refused(world.apply_force(crate, {1, 0, 0}, bad), ErrorCode::range, "point"));
        EXPECT_TRUE(refused(world.apply_torque(crate, bad), ErrorCode::range, "torque"));
        EXPECT_TRUE(refused(world.nudge(car, bad), ErrorCode::range, "shift"));
        EXPECT_TRUE(refused(world.nudge(car, {1, 0, 0}, bad), ErrorCode::range, "velocity"));
    }
    for (const Status& status : {world.apply_force(gone, {}), world.apply_torque(gone, {}), world.nudge(gone, {}),
                                 world.set_user_data(gone, 1), world.set_tags(gone, {})}) {
        EXPECT_TRUE(refused(status, ErrorCode::unknown_entity, ""));
    }
    EXPECT_TRUE(refused(world.apply_force(lot.floor, {1, 0, 0}), ErrorCode::component, "Floor"));
    EXPECT_TRUE(refused(world.nudge(crate, {1, 0, 0}), ErrorCode::component, "CarDrive"));
    EXPECT_TRUE(refused(world.set_user_data(crate, std::int64_t{1} << 60), ErrorCode::range, "user_data"));
    EXPECT_TRUE(refused(world.set_tags(crate, {"fine", std::string(300, 'x')}), ErrorCode::capacity, "tags[1]"));
    EXPECT_EQ(world.hash(), hash);
}

TEST(UserData, a_number_and_tags_are_state_that_outlasts_a_new_body_but_not_the_entity) {
    Track track;
    World& world = track.world;
    const Entity crate = track.spawn(crate_at({0, 5, 0}));
    constexpr std::int64_t number = 1 - (std::int64_t{1} << 53);
    EXPECT_TRUE(is_state(world, [&] { must(world.set_user_data(crate, number)); }));
    EXPECT_TRUE(is_state(world, [&] { must(world.set_tags(crate, {"loot"})); }));
    must(world.set_user_data(crate, number));
    must(world.set_tags(crate, {"loot", "wood"}));
    must(world.set(crate, {.vehicle = Vehicle{}}, {Component::body}));
    EXPECT_EQ(must(reopened(world).state(crate)).user_data, number);
    EXPECT_EQ(reopened(world).tagged("wood"), std::vector{crate});

    must(world.despawn(crate));
    EXPECT_EQ(track.state(track.spawn({})).user_data, 0);
    EXPECT_TRUE(world.tagged("wood").empty());
}

} // namespace
} // namespace crumple::test
