#include "road.hpp"
#include "scenes/derby.hpp"
#include "scenes/race.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

TEST(Racing, with_no_room_it_follows_and_stops_behind_a_car_that_stops) {
    Road road;
    const Entity leader = road.add_driver({0, 0, 60}, straight_on(12), 12);
    const Entity car = road.add_driver({}, straight_on(28, 0), 28);
    EXPECT_FALSE(road.touches(car, 20));
    EXPECT_NEAR(road.velocity(car).z, 12, 1);
    EXPECT_LT(road.position(leader).z - road.position(car).z, 25);
    must(road.world.set(leader, {.path_driver = straight_on(0)}));
    EXPECT_FALSE(road.touches(car, 15));
    EXPECT_NEAR(road.velocity(car).z, 0, 0.1f);
}

TEST(Racing, it_overtakes_a_car_and_an_arcade_car_and_comes_back_to_its_line) {
    for (const float tick_rate : {30.0f, 60.0f, 240.0f}) {
        Road road({.tick_rate = tick_rate, .sleeping = false});
        const Entity slow = road.add_driver({0, 0, 50}, straight_on(12), 12);
        const Entity slower = road.launch(box_car(0, 160), {0, 0, 10});
        const Entity car = road.add_driver({}, straight_on(25), 25);
        EXPECT_FALSE(road.touches(car, 13));
        EXPECT_FALSE(road.touches(slow, 0.1f));
        road.run(7);
        EXPECT_GT(road.position(car).z, 0.9f * 25 * 20) << tick_rate;
        EXPECT_NEAR(road.position(car).x, 0, 0.3f);
        EXPECT_NEAR(road.position(slower).x, 0, 1e-3f);
        EXPECT_EQ(road.count(EventKind::bumped), 0);
    }
}

TEST(Racing, it_passes_a_wreck_on_the_side_that_has_no_wall) {
    for (const float side : {-1.0f, 1.0f}) {
        Road road;
        road.spawn(scenes::block({2.5f * side, 1, 100}, {0.2f, 1, 200}));
        road.add_wreck({-0.2f * side, 0, 120}, 0.3f);
        const Entity car = road.add_driver({}, straight_on(25), 25);
        EXPECT_FALSE(road.touches(car, 12));
        EXPECT_GT(road.position(car).z, 200);
    }
}

TEST(Racing, it_passes_a_wreck_on_the_side_that_has_no_drop) {
    for (const float side : {-1.0f, 1.0f}) {
        Road road;
        must(road.world.set(road.floor, scenes::block({-8 * side, -1, 0}, {10, 1, 900})));
        road.add_wreck({-0.2f * side, 0, 120});
        const Entity car = road.add_driver({}, straight_on(20), 20);
        EXPECT_FALSE(road.touches(car, 14));
        EXPECT_TRUE(near(scaled(road.position(car), {1, 1, 0}), {0, scenes::ride_height, 0}, 0.3f));
        EXPECT_GT(road.position(car).z, 180);
    }
}

TEST(Racing, it_ignores_what_its_layers_do_and_all_else_when_it_is_told_to) {
    for (const bool is_ghost : {true, false}) {
        Road road;
        const Entity wreck = road.add_wreck({0, 0, 60});
        PathDriver path = straight_on(15);
        path.avoid = is_ghost;
        const Entity car = road.add_driver({}, path, 15);
        must(road.world.set_layers(wreck, 1, is_ghost ? 1 : 0xffffffff));
        must(road.world.set_layers(car, 1, 0xffffffff));
        road.run(3.5f);
        EXPECT_NEAR(road.position(car).x, 0, 0.05f);
        EXPECT_EQ(road.touches(car, 1), !is_ghost);
    }
}

TEST(Racing, it_backs_away_from_a_wall_and_gets_past_a_post_on_its_line) {
    Road road;
    road.spawn(scenes::block({6, 1, 0}, {0.2f, 1, 20}));
    road.spawn(scenes::block({0, 1, 60}, {0.3f, 1, 0.3f}));
    const Entity car = road.add_car({}, {{3.5f, scenes::ride_height, 0}, rotation_about({0, 1, 0}, pi / 2)});
    must(road.world.set(car, {.path_driver = straight_on(8)}));
    float slowest = 0;
    for (int i = 0; i < 40; ++i) {
        road.run(1);
        slowest = std::min(slowest, road.telemetry(car).forward_speed);
    }
    EXPECT_LT(slowest, -0.5f);
    EXPECT_GT(road.position(car).z, 100);
}

TEST(Racing, it_rams_a_target_on_any_side_and_stops_once_that_is_gone) {
    for (const Vec3 place : {Vec3{0, 0, 50}, Vec3{40, 0, -30}, Vec3{-4, 0, 0}}) {
        Road road;
        const Entity prey = road.add_wreck(place);
        const Entity car = road.add_driver({}, {.speed = 15, .target = prey});
        EXPECT_TRUE(road.touches(prey, 12)) << place;
        must(road.world.despawn(prey));
        road.add_wreck({90, 0, 0});
        road.run(6);
        EXPECT_EQ(road.count(EventKind::path_finished), 1);
        EXPECT_LT(length(road.velocity(car)), 0.1f);
        World copy = must(World::create());
        must(copy.restore_bytes(must(road.world.save_bytes())));
        EXPECT_EQ(copy.hash(), road.world.hash());
    }
}

TEST(Racing, it_catches_a_target_that_drives_across_its_way) {
    Road road;
    const Entity prey = road.add_driver({}, straight_on(12), 12);
    road.add_driver({60, 0, 20}, {.speed = 22, .target = prey});
    EXPECT_TRUE(road.touches(prey, 15));
}

TEST(Racing, a_target_that_is_gone_or_is_the_car_is_refused) {
    Road road;
    const Entity car = road.add_car();
    const Entity gone = road.spawn({});
    must(road.world.despawn(gone));
    EXPECT_TRUE(refused(road.world.set(car, {.path_driver = PathDriver{.target = gone}}), ErrorCode::unknown_entity,
                        "PathDriver.target"));
    EXPECT_TRUE(refused(road.world.set(car, {.path_driver = PathDriver{.target = car}}), ErrorCode::component,
                        "PathDriver.target"));
    EXPECT_TRUE(refused(road.world.set(car, {.path_driver = straight_on(9, NAN)}), ErrorCode::range, "passing_room"));
}

// One late move can jam the road for a while, and any change to the physics deals the cards anew. So it takes the usual
// race of several.
TEST(RacingRealData, a_build_without_image_codecs_refuses_a_textured_track_rather_than_surface_it_differently) {
    REQUIRE_REAL_DATA();
    World world = must(World::create());
    const auto track = world.spawn_track("Track", to_utf8(data_path("models/desert-track-draco.glb")));
    EXPECT_EQ(static_cast<bool>(refused(track, ErrorCode::unsupported, "found by its textures")), !CRUMPLE_WITH_IMAGES);
}

TEST(RacingRealData, in_three_minutes_on_the_desert_track_24_cars_lap_with_at_most_five_resets) {
    REQUIRE_IMAGES();
    REQUIRE_REAL_DATA();
    const std::vector<rig::Assembly> models = must(scenes::derby_models(data_path()));
    std::array<std::uint32_t, 9> resets{};
    std::size_t lapped = 0;
    for (std::uint64_t seed = 0; seed < resets.size(); ++seed) {
        World world = must(World::create());
        scenes::Race race =
            must(scenes::Race::spawn(world, data_path("models/desert-track-draco.glb"), models, {.seed = seed}));
        for (int i = 0; i < 180 * 60; ++i) {
            must(world.step());
            must(race.watch(world));
        }
        resets[seed] = race.resets();
        lapped += std::ranges::count_if(race.entrants(), [&](const auto& each) { return race.laps_of(each) >= 1; });
    }
    std::ranges::sort(resets);
    EXPECT_LE(resets[resets.size() / 2], 5) << testing::PrintToString(resets);
    EXPECT_GE(lapped, 22 * resets.size());
}

} // namespace
} // namespace crumple::test
