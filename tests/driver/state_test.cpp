#include "support/track.hpp"

namespace crumple::test {
namespace {

/// Out along x = 0 and back along x = 12.
PathDriver hairpin() { return {.points{{0, 0, 0}, {0, 0, 100}, {12, 0, 100}, {12, 0, 0}}}; }

Entity add_driven_car(Track& track, const PathDriver& path = hairpin()) {
    const Vec3 start = path.points[0] + Vec3{0, scenes::ride_height, 0};
    return track.spawn({.transform = Transform3D{start}, .vehicle = Vehicle{}, .path_driver = path});
}

TEST(DriverState, a_restored_snapshot_repeats_the_drive_and_its_event) {
    Track track;
    add_driven_car(track);
    track.run(11);
    Snapshot in_the_bend;
    track.world.save(in_the_bend);
    track.run(25);

    Track other({.sleeping = false}, {.threads = 2, .simd = Simd::scalar});
    must(other.world.restore(in_the_bend));
    other.run(25);
    EXPECT_EQ(other.world.hash(), track.world.hash());
    ASSERT_EQ(other.events_of(EventKind::path_finished).size(), 1);
    EXPECT_EQ(other.events.back().frame, track.events.back().frame);
}

TEST(DriverState, a_saved_world_keeps_the_grip_that_it_has_seen_and_its_way_round_fixed_bodies) {
    Track track;
    Components snow = scenes::block({0, -0.49f, 90}, {20, 0.5f, 20});
    snow.body->surface = Surface::snow;
    track.spawn(snow);
    track.spawn(scenes::block({0, 1, 50}, {0.5f, 1, 0.5f}));
    add_driven_car(track);
    track.spawn(scenes::block({100, 3, 40}, {15, 3, 5}));
    const Entity far = track.spawn({.transform = Transform3D{{100, 0, 80}}});
    must(track.world.set(track.add_car({}, {{100, scenes::ride_height, 0}}),
                         {.path_driver = PathDriver{.target = far}}));
    track.spawn(scenes::block({-100, 1, 30}, {15, 1, 1}));
    add_driven_car(track, {.points{{-100, 0, 0}, {-100, 0, 100}}});
    for (int second = 0; second < 12; ++second) {
        Track other;
        must(other.world.restore_bytes(must(track.world.save_bytes())));
        track.run(1.1f);
        other.run(1.1f);
        ASSERT_EQ(other.world.hash(), track.world.hash()) << second;
    }
}

TEST(DriverState, is_in_the_hash) {
    Track track;
    const Entity car = add_driven_car(track);
    track.run(3);
    const std::uint64_t driving = track.world.hash();
    must(track.world.set(car, {.path_driver = hairpin()}));
    EXPECT_EQ(track.world.hash(), driving) << "the same path keeps its place";

    // Another path and back again leaves all as it was but the driver's own state.
    must(track.world.set(car, {.path_driver = PathDriver{.points{{0, 0, 0}, {0, 0, 5}}}}));
    must(track.world.set(car, {.path_driver = hairpin()}));
    EXPECT_NE(track.world.hash(), driving);
}

TEST(DriverState, a_car_that_is_moved_joins_its_path_afresh) {
    Track track;
    const Entity car = add_driven_car(track);
    track.run(2);
    must(track.world.reset(car, {.position = Vec3{12, scenes::ride_height, 30}, .yaw = pi}));
    track.run(10);
    const std::vector<Event> finished = track.events_of(EventKind::path_finished);
    ASSERT_EQ(finished.size(), 1);
    EXPECT_EQ(finished[0].entity, car);
}

TEST(DriverState, a_driver_that_leaves_lets_go_of_the_controls) {
    Track track;
    const Entity gone = add_driven_car(track, {.points{{50, 0, 0}, {50, 0, 100}}});
    const Entity car = add_driven_car(track);
    must(track.world.despawn(gone));
    track.run(2);
    EXPECT_GT(must(track.world.input(car)).throttle, 0);
    must(track.world.set(car, {}, {Component::path_driver}));
    track.run(1);
    EXPECT_EQ(must(track.world.input(car)).throttle, 0);
}

TEST(DriverState, paths_that_lead_nowhere_are_refused_by_name) {
    Track track;
    const Entity car = track.add_car();
    const std::uint64_t before = track.world.hash();
    const auto give = [&](const PathDriver& path) { return track.world.set(car, {.path_driver = path}); };
    EXPECT_TRUE(refused(give({}), ErrorCode::range, "PathDriver.points"));
    EXPECT_TRUE(refused(give({.points{{1, 0, 1}, {1, 9, 1}}}), ErrorCode::range, "2 points that differ in x or z"));
    EXPECT_TRUE(refused(give({.points{{}, {0, 0, 9}, {}}, .loop = true}), ErrorCode::range, "a loop needs at least 3"));
    EXPECT_TRUE(refused(give({.points{{}, {NAN, 0, 9}}}), ErrorCode::range, "PathDriver.points[1]"));
    EXPECT_TRUE(refused(give({.points{{}, {0, 0, 9}}, .braking = 0}), ErrorCode::range, "PathDriver.braking"));
    EXPECT_EQ(track.world.hash(), before);
}

TEST(DriverState, a_driver_needs_a_vehicle_that_it_can_drive) {
    Track track;
    EXPECT_TRUE(refused(track.world.spawn("", {.path_driver = hairpin()}), ErrorCode::component, "needs a Vehicle"));
    VehicleDesc desc;
    const Entity car = add_driven_car(track);
    desc.steer_lock = 0;
    EXPECT_TRUE(refused(track.world.tune(car, desc), ErrorCode::component, "turns the way that it is steered"));
    desc = vehicle_preset(VehiclePreset::tank);
    desc.steer_lock_at_speed = 0;
    EXPECT_TRUE(refused(track.world.spawn("", {.vehicle = Vehicle{.overrides = desc}, .path_driver = hairpin()}),
                        ErrorCode::component, "turns the way that it is steered"));
    EXPECT_TRUE(refused(track.world.set(car, {}, {Component::vehicle}), ErrorCode::component, "needs a Vehicle"));
}

TEST(DriverState, tiny_and_folded_paths_keep_everything_finite) {
    const std::vector<std::vector<Vec3>> paths{
        {{}, {0, 0, 0.011f}, {0.011f, 0, 0}}, {{}, {0, 0, 9}, {}, {0, 0, 9}}, {{}, {1e6f, 0, 1e6f}, {-1e6f, 0, 1e6f}}};
    for (const std::vector<Vec3>& points : paths) {
        for (const bool loop : {false, true}) {
            Track track;
            const Entity car = add_driven_car(track, {.points = points, .loop = loop});
            track.run(10);
            const VehicleInput input = must(track.world.input(car));
            EXPECT_TRUE(is_finite(track.state(car).position));
            EXPECT_TRUE(track.world.set_input(car, input)) << "the driver's input is out of range";
        }
    }
}

} // namespace
} // namespace crumple::test
