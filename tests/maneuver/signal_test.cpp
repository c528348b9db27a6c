#include "tools/maneuver/signal.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace crumple::maneuver {
namespace {

constexpr std::array<Sample, 4> record{{{.time = 0, .speed = 0, .roll = 1},
                                        {.time = 1, .speed = 8, .roll = -3},
                                        {.time = 2, .speed = 4, .roll = 2},
                                        {.time = 3, .speed = 10, .roll = 0}}};

TEST(Signal, a_crossing_is_the_first_and_lies_between_samples) {
    EXPECT_FLOAT_EQ(crossing(record, &Sample::speed, 6)->time, 0.75f);
    EXPECT_FLOAT_EQ(crossing(record, &Sample::roll, 0)->speed, 2);
    EXPECT_FALSE(crossing(record, &Sample::speed, 11));
}

TEST(Signal, a_peak_has_either_sign_and_a_mean_covers_only_the_end) {
    EXPECT_EQ(peak(record, &Sample::roll).time, 1);
    EXPECT_FLOAT_EQ(recent_mean(record, 1).speed, 7);
}

TEST(Signal, a_fit_is_the_least_squares_one) {
    const std::vector<Vec2> points{{0, 1}, {1, 0}, {2, 3}, {3, 10}}; // on 1 − 3 x + 2 x²
    EXPECT_THAT(*fit_polynomial(points, 2), testing::Pointwise(testing::DoubleNear(1e-9), {1, -3, 2}));
    EXPECT_THAT(*fit_polynomial(points, 1), testing::Pointwise(testing::DoubleNear(1e-9), {-1, 3}));
}

TEST(Signal, too_few_points_give_no_fit) {
    EXPECT_FALSE(fit_polynomial({}, 1));
    EXPECT_FALSE(fit_polynomial(std::vector<Vec2>{{0.1f, 1}, {0.1f, 2}, {7, 3}}, 2));
}

} // namespace
} // namespace crumple::maneuver
