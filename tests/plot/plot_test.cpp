#include "io/plot/plot.hpp"
#include "io/plot/scale.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace crumple::test {
namespace {

using plot::Scale;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> labels(const Scale& scale) {
    std::vector<std::string> all;
    for (int i = 0; i <= scale.intervals; ++i) {
        all.push_back(scale.label(i));
    }
    return all;
}

std::string drawn(std::vector<Vec2> points) {
    return to_svg(plot::Figure{.charts{{.series{{.points = std::move(points)}}}}});
}

/// The last path in a picture, which is the data of a series without a name.
std::string last_path(const std::string& svg) {
    const std::size_t start = svg.find('M', svg.rfind("<path"));
    return svg.substr(start, svg.find('\'', start) - start);
}

/// Where the last text with these words is anchored.
Vec2 place_of(const std::string& svg, const std::string& words) {
    const std::size_t element = svg.rfind("<text", svg.rfind('>' + words + '<'));
    const auto attribute = [&](const char* start) { return std::stof(svg.substr(svg.find(start, element) + 3)); };
    return {attribute("x='"), attribute("y='")};
}

TEST(Scale, ticks_are_round_numbers_with_the_decimals_that_they_need) {
    EXPECT_THAT(labels(Scale::covering(3, 97, 5)), ElementsAre("0", "20", "40", "60", "80", "100"));
    EXPECT_THAT(labels(Scale::covering(-0.27, 0.08, 4)), ElementsAre("−0.3", "−0.2", "−0.1", "0.0", "0.1"));
    EXPECT_THAT(labels(Scale::covering(0, 100.1, 2)), ElementsAre("0", "50", "100"));
}

TEST(Scale, covers_data_of_any_size_with_labels_that_differ) {
    for (int power = -30; power <= 30; ++power) {
        const double unit = std::pow(10.0, power);
        for (const auto& [low, high] : {std::pair(-3.0, 7.7), std::pair(1.0, 1.0001), std::pair(-5.0, -5.0)}) {
            const Scale scale = Scale::covering(low * unit, high * unit, 5);
            EXPECT_GE(scale.share(low * unit), -0.02);
            EXPECT_LE(scale.share(high * unit), 1.02);
            EXPECT_LE(scale.intervals, 9);
            const std::vector<std::string> all = labels(scale);
            EXPECT_EQ(std::ranges::adjacent_find(all), all.end()) << testing::PrintToString(all);
        }
    }
}

TEST(Plot, a_point_lands_where_its_labels_are) {
    constexpr float baseline = 4; // px below the middle of a line of text
    const std::string svg = drawn({{0, 100}, {60, 600}, {20, 400}});
    const std::string path = last_path(svg);
    Vec2 point;
    std::istringstream(path.substr(path.rfind('L') + 1)) >> point.x >> point.y;
    EXPECT_NEAR(point.x, place_of(svg, "20").x, 0.1f);
    EXPECT_NEAR(point.y, place_of(svg, "400").y - baseline, 0.1f);
    EXPECT_LT(place_of(svg, "600").y, place_of(svg, "400").y) << "more is up";
}

TEST(Plot, a_point_that_is_not_finite_leaves_a_gap) {
    const std::string svg = drawn({{0, 0}, {1, 1}, {2, NAN}, {3, 1}, {4, 0}, {INFINITY, 0}});
    EXPECT_EQ(std::ranges::count(last_path(svg), 'M'), 2);
    EXPECT_EQ(std::ranges::count(last_path(svg), 'L'), 2);
    EXPECT_THAT(svg, Not(HasSubstr("nan")));
    EXPECT_THAT(drawn({}), Not(HasSubstr("nan")));
}

TEST(Plot, a_long_record_stays_small_and_keeps_its_spike) {
    std::vector<Vec2> points(100'000);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {static_cast<float>(i), i == 54'321 ? 5.0f : 0};
    }
    const std::string svg = drawn(points);
    EXPECT_LT(svg.size(), 20'000);
    EXPECT_THAT(last_path(svg), HasSubstr(' ' + testing::PrintToString(place_of(svg, "5").y - 4) + ".0"));
}

TEST(Plot, words_cannot_break_the_markup) {
    EXPECT_THAT(to_svg(plot::Figure{.title = "<Q&A>\x01"}), HasSubstr("<title>&lt;Q&amp;A&gt; </title>"));
}

} // namespace
} // namespace crumple::test
