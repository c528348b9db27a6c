#include <crumple/math.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

// A host that has given Crumple's vector arithmetic of its own. Any of Crumple's in sight would make these ambiguous.
namespace host {
namespace {

using crumple::Vec3;

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static_assert(dot(Vec3{1, 2, 3} + Vec3{1, 0, 0}, Vec3{1, 1, 1}) == 7);

} // namespace
} // namespace host

namespace {

using crumple::Pose;
using crumple::Quat;
using crumple::Vec3;
using namespace crumple::vec;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

testing::AssertionResult same(Vec3 a, Vec3 b) {
    return testing::AssertionResult(std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) < 1e-5f)
           << a.x << ' ' << a.y << ' ' << a.z;
}

TEST(Vec, vectors_add_scale_and_multiply) {
    EXPECT_TRUE(same((Vec3{1, 2, 3} + Vec3{3, 2, 1}) / 2 - -Vec3{1, 0, 0} * 3, {5, 2, 2}));
    EXPECT_EQ(dot({1, 2, 3}, {4, -5, 6}), 12);
    EXPECT_TRUE(same(cross({1, 0, 0}, {0, 1, 0}), {0, 0, 1}));
    EXPECT_EQ(length({2, 3, 6}), 7);
    EXPECT_TRUE(same(normalized({0, 3, 4}), {0, 0.6f, 0.8f}));
    EXPECT_TRUE(same(normalized({}), {}));
    EXPECT_TRUE(same(lerp({0, 0, 0}, {4, 8, 0}, 0.25f), {1, 2, 0}));
}

TEST(Vec, rotations_are_right_handed_and_the_right_one_acts_first) {
    const Quat left = rotation_about({0, 7, 0}, quarter_turn);
    const Quat roll = rotation_about({0, 0, 1}, quarter_turn);
    EXPECT_TRUE(same(left * Vec3{0, 0, 1}, {1, 0, 0}));
    EXPECT_TRUE(same((roll * left) * Vec3{0, 0, 1}, {0, 1, 0}));
    EXPECT_TRUE(same(inverse(left) * Vec3{1, 0, 0}, {0, 0, 1}));

    const Pose pose{{10, 0, 0}, left};
    EXPECT_TRUE(same(pose * Vec3{0, 0, 2}, {12, 0, 0}));
    EXPECT_TRUE(same((pose * Pose{{0, 0, 2}, left}) * Vec3{0, 0, 1}, {12, 0, -1}));
    EXPECT_TRUE(same(inverse(pose) * Vec3{12, 0, 0}, {0, 0, 2}));
}

TEST(Vec, slerp_turns_the_shorter_way_at_an_even_rate) {
    const Quat to = rotation_about({0, 1, 0}, 3 * quarter_turn);
    EXPECT_TRUE(same(slerp({}, to, 1.0f / 3) * Vec3{0, 0, 1}, {-0.5f, 0, std::sqrt(0.75f)}));
    EXPECT_TRUE(same(slerp(to, to, 0.5f) * Vec3{0, 0, 1}, {-1, 0, 0}));
}

TEST(Vec, facing_points_the_nose_and_keeps_the_wings_level) {
    const Quat rotation = facing({2, 3, -6});
    EXPECT_TRUE(same(rotation * Vec3{0, 0, 7}, {2, 3, -6}));
    EXPECT_NEAR((rotation * Vec3{1, 0, 0}).y, 0, 1e-6f);
    EXPECT_GT((rotation * Vec3{0, 1, 0}).y, 0);
}

} // namespace
