#include "models/driver/route.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

using driver::Route;

// An arc of radius R passes R (√2 − 1) inside a square corner.
constexpr float corner_radius = 10;
constexpr float cut = corner_radius * (std::numbers::sqrt2_v<float> - 1);

PathDriver left_corner() { return {.points{{0, 0, 0}, {0, 0, 100}, {100, 0, 100}}, .speed = 30, .corner_cut = cut}; }

TEST(Route, a_square_corner_becomes_a_quarter_circle) {
    const Route route(left_corner(), 5);
    EXPECT_NEAR(route.length(), 180 + corner_radius * pi / 2, 1e-3);
    const double apex = route.length() / 2;
    EXPECT_NEAR(length(route.place(apex).position - Vec3{0, 0, 100}), cut, 1e-3);
    EXPECT_NEAR(route.place(apex).heading, pi / 4, 1e-4);
    EXPECT_NEAR(route.curvature(apex, 4), 1 / corner_radius, 1e-5);
}

TEST(Route, a_corner_is_widened_to_what_the_car_can_turn) {
    PathDriver path = left_corner();
    path.corner_cut = 0;
    const Route route(path, 7);
    EXPECT_NEAR(route.curvature(route.length() / 2, 4), 1.0 / 7, 1e-5);
}

TEST(Route, speeds_follow_from_the_cornering_and_braking_allowed) {
    const PathDriver path = left_corner();
    const Route route(path, 5);
    const float in_corner = path.lateral_acceleration * corner_radius;
    EXPECT_NEAR(route.speed(route.length() / 2), std::sqrt(in_corner), 1e-3);
    EXPECT_NEAR(route.speed(60), std::sqrt(in_corner + 2 * path.braking * 30), 1e-3);
    EXPECT_NEAR(route.speed(route.length() - 8), std::sqrt(2 * path.braking * 8), 1e-3);
}

TEST(Route, a_loop_brakes_across_its_seam_for_its_first_corner) {
    const PathDriver path{.points{{0, 0, 60}, {0, 0, 100}, {300, 0, 100}, {300, 0, -200}, {0, 0, -200}, {0, 0, 60}},
                          .speed = 30,
                          .loop = true,
                          .corner_cut = cut};
    const Route route(path, 5);
    const double before_seam = route.entry({0, 0, 10}, 0);
    EXPECT_NEAR(route.speed(before_seam), std::sqrt(4 * corner_radius + 2 * path.braking * 80), 1e-2);
    EXPECT_TRUE(near(route.place(before_seam + 3 * route.length()).position, {0, 0, 10}, 1e-3f));
}

TEST(Route, a_car_on_a_crossing_joins_the_leg_that_goes_its_way) {
    const Route route({.points{{0, 0, -50}, {0, 0, 50}, {50, 0, 0}, {-50, 0, 0}}, .loop = true}, 5);
    EXPECT_NEAR(route.place(route.entry({}, 0)).heading, 0, 1e-4);
    EXPECT_NEAR(route.place(route.entry({}, -pi / 2)).heading, -pi / 2, 1e-4);
}

} // namespace
} // namespace crumple::test
