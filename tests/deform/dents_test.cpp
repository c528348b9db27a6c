#include "core/hash.hpp"
#include "deform/models.hpp"

namespace crumple::test {
namespace {

Vec3 move_of(Vec3 point, const std::vector<Impact>& record, const DeformDesc& desc = {},
             std::uint64_t frame = long_after) {
    return deform::displacement_at({record, desc, car_box, frame}, point);
}

std::vector<Vec3> points_in_front_half() {
    std::vector<Vec3> points;
    points.reserve(4000);
    for (std::uint64_t i = 0; i < 4000; ++i) {
        points.push_back({0.88f * noise(3 * i), 0.35f * noise(3 * i + 1), 1.2f + 1.1f * noise(3 * i + 2)});
    }
    return points;
}

/// The least ratio of a small volume after the dents to before them. Below zero, something has turned inside out.
float tightest_packing(const std::vector<Impact>& record, const DeformDesc& desc) {
    constexpr float step = 0.002f;
    float least = 1;
    for (const Vec3 p : points_in_front_half()) {
        const auto image = [&](Vec3 axis) {
            return axis + (move_of(p + axis * step, record, desc) - move_of(p, record, desc)) / step;
        };
        least = std::min(least, determinant({image({1, 0, 0}), image({0, 1, 0}), image({0, 0, 1})}));
    }
    return least;
}

TEST(Dents, depth_follows_the_soft_limit) {
    for (const float depth : {0.02f, 0.14f, 0.42f, 0.81f}) {
        Impact hit = wall_hit;
        hit.depth = depth;
        EXPECT_TRUE(near(move_of(hit.point, {hit}, {.crinkle = 0}), {0, 0, -0.5f * std::tanh(depth / 0.5f)}, 1e-5f));
    }
}

TEST(Dents, wall_pushes_the_whole_nose_in_and_spares_the_cabin) {
    for (const float x : {-0.88f, -0.4f, 0.0f, 0.3f, 0.88f}) {
        EXPECT_NEAR(move_of({x, 0.2f, 2.2f}, {wall_hit}, car_desc()).z, -0.45f, 0.05f);
        EXPECT_EQ(move_of({x, 0.2f, 0.9f}, {wall_hit}, car_desc()), Vec3{});
    }
}

TEST(Dents, post_leaves_a_notch) {
    const float middle = -move_of({0, 0, 2.2f}, {post_hit}).z;
    EXPECT_GT(middle, 0.4f);
    EXPECT_LT(-move_of({0.45f, 0, 2.2f}, {post_hit}).z, 0.6f * middle);
    EXPECT_LT(-move_of({0.88f, 0, 2.2f}, {post_hit}).z, 0.2f * middle);
}

TEST(Dents, metal_is_never_pushed_through_itself) {
    const Impact narrow{wall_hit.point, {0, 0, -1}, 2, 0.2f};
    const Impact corner{{0.88f, 0, 2.2f}, normalized(Vec3{-1, 0, -1}), 0.81f, 1.2f, {0, 0.35f, 0}};
    for (const DeformDesc& desc : {DeformDesc{}, car_desc()}) {
        for (const Impact& hit : {wall_hit, post_hit, side_hit, narrow, corner}) {
            EXPECT_GT(tightest_packing({hit}, desc), 0) << hit.point << hit.spread;
        }
        EXPECT_GT(tightest_packing(std::vector(20, wall_hit), desc), 0);
        EXPECT_GT(tightest_packing({wall_hit, corner, side_hit}, desc), 0);
    }
}

TEST(Dents, hundred_violent_hits_stay_within_the_limits) {
    std::vector<Impact> record;
    record.reserve(100);
    for (std::uint64_t i = 0; i < 100; ++i) {
        record.push_back({{noise(i), 0, 1.2f + noise(i + 100)}, normalized(Vec3{noise(i + 200), 0, -1}), 3, 1.5f});
    }
    float farthest = 0;
    for (const Vec3 p : points_in_front_half()) {
        const float distance = length(move_of(p, record, car_desc()));
        ASSERT_LE(distance, p.z < 0.9f ? 0.25f : 0.5f) << p;
        farthest = std::max(farthest, distance);
    }
    EXPECT_GT(farthest, 0.45f);
}

TEST(Dents, region_scales_the_depth_and_has_a_soft_edge) {
    Impact tap = wall_hit;
    tap.depth = 0.01f;
    const DeformDesc desc{.crinkle = 0, .regions = {{{{-1, 0, 2}, {0.5f, 1, 1}, 0.25f}}}};
    EXPECT_NEAR(move_of({-0.8f, 0, 2.2f}, {tap}, desc).z, -0.0025f, 1e-5f);
    EXPECT_NEAR(move_of({-0.45f, 0, 2.2f}, {tap}, desc).z, -0.0025f, 1e-4f);
    EXPECT_NEAR(move_of({0.8f, 0, 2.2f}, {tap}, desc).z, -0.01f, 1e-5f);
}

TEST(Dents, inward_blend_turns_a_glancing_hit_into_the_body) {
    const Impact scrape{{0.88f, 0, 0}, {0, 0, -1}, 0.1f, 0.5f};
    EXPECT_EQ(move_of(scrape.point, {scrape}, {.inward_blend = 0, .crinkle = 0}).x, 0);
    const Vec3 halfway = move_of(scrape.point, {scrape}, {.inward_blend = 0.5f, .crinkle = 0});
    EXPECT_TRUE(near(normalized(halfway), normalized(Vec3{-1, 0, -1}), 1e-5f));
}

TEST(Dents, smoothing_blunts_the_tip_of_a_notch) {
    const auto bend = [](float smoothing, std::uint32_t iterations) {
        const DeformDesc desc{.crinkle = 0, .smoothing = smoothing, .smooth_iterations = iterations};
        return move_of({0.08f, 0, 2.2f}, {post_hit}, desc).z - move_of(post_hit.point, {post_hit}, desc).z;
    };
    EXPECT_EQ(bend(0, 2), bend(0.3f, 0));
    EXPECT_LT(bend(0.3f, 1), bend(0, 1));
    EXPECT_LT(bend(0.3f, 4), bend(0.3f, 1));
}

TEST(Dents, dent_begins_with_its_hit_and_is_complete_in_35_steps) {
    Impact hit = wall_hit;
    hit.frame = 10;
    const auto depth = [&](std::uint64_t frame) { return -move_of(hit.point, {hit}, {}, frame).z; };
    EXPECT_EQ(depth(9), 0);
    for (std::uint64_t frame = 10; frame < 45; ++frame) {
        EXPECT_GT(depth(frame), depth(frame - 1)) << frame;
    }
    EXPECT_EQ(depth(44), depth(long_after));
    EXPECT_NEAR(depth(14) / depth(44), 1 - std::exp(-1.0f), 0.01f);
}

} // namespace
} // namespace crumple::test
