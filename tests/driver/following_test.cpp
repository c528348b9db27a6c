#include "models/driver/driver.hpp"
#include "support/track.hpp"
#include "world/defs/route_def.hpp"
#include "world/fields.hpp"

namespace crumple::test {
namespace {

std::vector<Vec3> circle(float radius) {
    std::vector<Vec3> points;
    for (int i = 0; i < 180; ++i) {
        const float angle = radians(2 * static_cast<float>(i));
        points.push_back({radius * (1 - std::cos(angle)), 0, radius * std::sin(angle)});
    }
    return points;
}

std::vector<Vec3> figure_eight(float size) {
    std::vector<Vec3> points;
    for (int i = 0; i < 180; ++i) {
        const float angle = radians(2 * static_cast<float>(i));
        points.push_back({size / 2 * std::sin(2 * angle), 0, size * std::sin(angle)});
    }
    return points;
}

/// A car under a driver, and the worst that it has done.
struct Trip {
    Track track;
    Entity car;
    driver::Route route;
    float strayed = 0, cornering = 0, fastest = 0;
    double abreast = 0;
    Bounds visited;

    Trip(const VehicleDesc& desc, const PathDriver& path, Vec3 from = {}, float yaw = 0, float tick_rate = 60)
        : track({.tick_rate = tick_rate}), car(track.add_car(desc, {from + Vec3{0, 3, 0}})),
          route(path, driver::tightest_radius(must(world::driven_car(desc)))) {
        must(track.world.reset(car, {.yaw = yaw}));
        track.run(1);
        must(track.world.set(car, {.path_driver = path}));
    }

    Vec3 position() const { return driver::level(track.state(car).center_of_mass); }
    bool finished() { return !track.events_of(EventKind::path_finished).empty(); }

    void pave(Surface surface, float friction = 1) {
        Components floor = scenes::floor();
        floor.body->surface = surface;
        floor.body->friction = friction;
        must(track.world.set(track.floor, floor));
    }

    float off_route() {
        for (int i = 0; i < 3; ++i) {
            const driver::RoutePoint place = route.place(abreast);
            abreast += dot(position() - place.position, driver::direction_of(place.heading));
        }
        return length(route.place(abreast).position - position());
    }

    void watch(int seconds) {
        for (int i = 0; i < 5 * seconds && !finished(); ++i) {
            track.run(0.2f);
            const Telemetry now = track.telemetry(car);
            strayed = std::max(strayed, off_route());
            cornering = std::max(cornering, std::abs(now.yaw_rate * now.speed));
            fastest = std::max(fastest, now.speed);
            visited = merged(visited, position());
        }
    }
};

class EveryPreset : public testing::TestWithParam<VehiclePreset> {
protected:
    static VehicleDesc desc() { return vehicle_preset(GetParam()); }
    /// Four fifths of what the tyres have, or for the truck of what keeps its wheels down.
    static float near_the_limit() {
        constexpr float truck_lifts_a_wheel = 0.55f; // g
        return 0.8f * (GetParam() == VehiclePreset::truck ? truck_lifts_a_wheel : desc().tire_friction) *
               standard_gravity;
    }
};

INSTANTIATE_TEST_SUITE_P(PathDriver, EveryPreset,
                         testing::Values(VehiclePreset::sedan, VehiclePreset::sport, VehiclePreset::rally,
                                         VehiclePreset::hatchback, VehiclePreset::electric, VehiclePreset::truck),
                         [](const auto& each) { return std::string(name_of(each.param)); });

TEST_P(EveryPreset, holds_its_line_and_speed_at_walking_pace) {
    Trip trip(desc(), {.points{{0, 0, 0}, {0, 0, 20}, {20, 0, 20}}, .speed = 1.4f});
    trip.watch(15);
    EXPECT_NEAR(trip.track.telemetry(trip.car).speed, 1.4f, 0.1f);
    trip.watch(20);
    EXPECT_TRUE(trip.finished());
    EXPECT_LT(trip.strayed, 0.25f);
}

TEST_P(EveryPreset, slows_for_square_corners_and_stops_at_the_end) {
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 120}, {120, 0, 120}, {120, 0, 0}, {10, 0, 0}}};
    for (const float tick_rate : {30.0f, 120.0f}) {
        Trip trip(desc(), path, {}, 0, tick_rate);
        trip.watch(80);
        EXPECT_LT(trip.strayed, 0.4f);
        EXPECT_NEAR(trip.fastest, path.speed, 0.6f);
        EXPECT_NEAR(trip.cornering, path.lateral_acceleration, 1);
        trip.track.run(5);
        EXPECT_TRUE(near(trip.position(), path.points.back(), 0.3f));
        EXPECT_EQ(trip.track.events_of(EventKind::path_finished).size(), 1);
    }
}

TEST_P(EveryPreset, corners_at_the_speed_that_its_lateral_acceleration_allows) {
    constexpr float radius = 50;
    Trip trip(desc(), {.points = circle(radius), .speed = 60, .loop = true, .lateral_acceleration = near_the_limit()});
    trip.watch(40);
    EXPECT_NEAR(trip.track.telemetry(trip.car).speed, std::sqrt(near_the_limit() * radius), 0.2f);
    EXPECT_NEAR(length(trip.position() - Vec3{radius, 0, 0}), radius, 0.1f);
}

TEST_P(EveryPreset, laps_both_halves_of_a_figure_eight_near_the_limit) {
    const PathDriver path{.points = figure_eight(100),
                          .speed = 40,
                          .loop = true,
                          .lateral_acceleration = near_the_limit(),
                          .acceleration = 6,
                          .braking = near_the_limit()};
    Trip trip(desc(), path, {}, pi / 4);
    trip.watch(70);
    EXPECT_LT(trip.strayed, 0.6f);
    EXPECT_GT(trip.cornering, 0.9f * near_the_limit());
    EXPECT_TRUE(near(half_extents(trip.visited), {50, 0, 100}, 1));
}

TEST_P(EveryPreset, joins_from_far_off_and_facing_away) {
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 300}}, .speed = 20};
    Trip trip(desc(), path, {30, 0, 20}, pi);
    trip.watch(60);
    EXPECT_GT(trip.visited.min.x, -0.5f) << "it overshot the path";
    EXPECT_TRUE(near(trip.position(), path.points.back(), 0.3f));
}

TEST_P(EveryPreset, keeps_to_a_slippery_road_and_stops_at_its_end) {
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 120}, {120, 0, 120}}};
    for (const Surface surface : {Surface::snow, Surface::ice}) {
        SCOPED_TRACE(static_cast<int>(surface));
        Trip trip(desc(), path);
        trip.pave(surface);
        trip.watch(120);
        // Stiff differentials push the rally car wide.
        EXPECT_LT(trip.strayed, surface == Surface::ice && GetParam() == VehiclePreset::rally ? 2 : 0.6f);
        EXPECT_TRUE(trip.finished());
        EXPECT_TRUE(near(trip.position(), path.points.back(), 0.5f));
    }
}

TEST(PathDriver, corners_at_three_fifths_of_the_grip_whether_the_road_or_its_tyres_lack_it) {
    constexpr float radius = 50;
    for (const auto& [road, tires] : {std::pair{0.25f, 1.0f}, {1.0f, 0.25f}}) {
        Trip trip({.tire_friction = tires}, {.points = circle(radius), .speed = 60, .loop = true});
        trip.pave(Surface::asphalt, road);
        trip.watch(60);
        EXPECT_NEAR(trip.track.telemetry(trip.car).speed, std::sqrt(0.6f * 0.25f * standard_gravity * radius), 0.3f);
        EXPECT_LT(trip.strayed, 0.6f);
    }
}

TEST(PathDriver, slows_on_asphalt_for_an_icy_corner_and_is_as_quick_as_before_once_past_it) {
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 150}, {200, 0, 150}, {200, 0, 0}}};
    Trip trip({}, path);
    Components ice = scenes::block({0, -0.49f, 150}, {20, 0.5f, 20});
    ice.body->surface = Surface::ice;
    trip.track.spawn(ice);
    trip.watch(90);
    EXPECT_LT(trip.strayed, 0.6f);
    EXPECT_NEAR(trip.cornering, path.lateral_acceleration, 1);
    EXPECT_TRUE(trip.finished());
}

TEST(PathDriver, cruises_as_fast_on_a_snowy_straight) {
    Trip trip({}, {.points{{0, 0, 0}, {0, 0, 900}}});
    trip.pave(Surface::snow);
    trip.watch(25);
    EXPECT_NEAR(trip.track.telemetry(trip.car).speed, 14, 0.1f);
}

TEST(PathDriver, drives_a_tank_through_square_corners_and_a_figure_eight) {
    const VehicleDesc tank = vehicle_preset(VehiclePreset::tank);
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 120}, {120, 0, 120}, {120, 0, 0}, {10, 0, 0}}};
    for (const Surface surface : {Surface::asphalt, Surface::snow}) {
        Trip trip(tank, path);
        trip.pave(surface);
        trip.watch(120);
        EXPECT_LT(trip.strayed, 0.6f);
        EXPECT_GT(trip.fastest, 7);
        EXPECT_TRUE(trip.finished());
        EXPECT_TRUE(near(trip.position(), path.points.back(), 0.5f));
    }
    Trip eight(tank, {.points = figure_eight(100), .loop = true}, {}, pi / 4);
    eight.watch(100);
    EXPECT_LT(eight.strayed, 0.6f);
    EXPECT_TRUE(near(half_extents(eight.visited), {50, 0, 100}, 1));
}

TEST(PathDriver, turns_round_where_a_path_doubles_back_to_its_start) {
    Trip trip({}, {.points{{0, 0, 0}, {0, 0, 60}, {0, 0, 0}}});
    trip.watch(40);
    EXPECT_NEAR(trip.visited.max.z, 60, 6);
    EXPECT_TRUE(trip.finished());
    EXPECT_TRUE(near(trip.position(), {}, 0.3f));
}

TEST(PathDriver, comes_back_to_an_end_that_it_starts_beyond) {
    Trip trip({}, {.points{{0, 0, 0}, {0, 0, 100}}}, {30, 0, 160});
    trip.watch(40);
    EXPECT_TRUE(trip.finished());
    EXPECT_TRUE(near(trip.position(), {0, 0, 100}, 10));
}

TEST(PathDriver, holds_its_line_and_speed_across_a_hillside) {
    const PathDriver path{.points{{0, 0, 0}, {0, 0, 1000}}};
    Trip trip({}, path);
    must(trip.track.world.configure({.gravity{1.5f, -9.6f, -1.5f}}));
    trip.watch(30);
    EXPECT_NEAR(trip.position().x, 0, 0.03f);
    EXPECT_NEAR(trip.track.telemetry(trip.car).speed, path.speed, 0.05f);
}

TEST(PathDriver, waits_at_a_speed_of_zero_and_then_goes_on) {
    PathDriver path{.points{{0, 0, 0}, {0, 0, 200}}};
    Trip trip({}, path);
    trip.watch(8);
    const float from = trip.position().z;
    path.speed = 0;
    must(trip.track.world.set(trip.car, {.path_driver = path}));
    trip.watch(10);
    EXPECT_LT(trip.track.telemetry(trip.car).speed, 0.01f);
    EXPECT_NEAR(trip.position().z - from, square(14) / (2 * path.braking), 6);
    EXPECT_FALSE(trip.finished());

    path.speed = 10;
    must(trip.track.world.set(trip.car, {.path_driver = path}));
    trip.watch(30);
    EXPECT_TRUE(trip.finished());
}

} // namespace
} // namespace crumple::test
