#include "core/hash.hpp"
#include "core/proximity.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace crumple {
namespace {

void expect_same_as_every_pair(Proximity& proximity, const std::vector<Bounds>& boxes) {
    std::vector<std::uint32_t> ids(boxes.size());
    for (std::uint32_t i = 0; i < ids.size(); ++i) {
        ids[i] = 3 * i + 1;
    }
    proximity.find(ids, boxes);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        std::vector<std::uint32_t> expected;
        for (std::size_t other = 0; other < boxes.size(); ++other) {
            if (other != i && overlap(boxes[i], boxes[other])) {
                expected.push_back(ids[other]);
            }
        }
        const std::span<const std::uint32_t> found = proximity.near(ids[i]);
        ASSERT_EQ(std::vector(found.begin(), found.end()), expected) << i;
        ASSERT_TRUE(proximity.near(ids[i] + 1).empty());
    }
}

/// Of car size, and one in twenty of any size up to the field's.
std::vector<Bounds> scattered(std::size_t count, Vec3 middle, float field) {
    std::uint64_t seed = 0;
    const auto random = [&] { return Vec3{noise(++seed), noise(++seed), noise(++seed)}; };
    std::vector<Bounds> boxes;
    while (boxes.size() < count) {
        const Vec3 place = middle + scaled(random(), {field, 3, field});
        boxes.push_back(box_around(place, (random() + splat(1)) * (boxes.size() % 20 == 0 ? field / 2 : 1.5f)));
    }
    return boxes;
}

TEST(Proximity, finds_what_a_test_of_every_pair_finds_however_dense_and_far_out) {
    Proximity proximity;
    for (const Vec3 middle : {Vec3{}, Vec3{-9e5f, 0, 9e5f}}) {
        for (const float field : {2.0f, 40.0f, 2000.0f}) {
            for (const std::size_t count : {300, 0, 1, 2, 17}) {
                SCOPED_TRACE(testing::Message() << count << " boxes within " << field << " m of x = " << middle.x);
                expect_same_as_every_pair(proximity, scattered(count, middle, field));
            }
        }
    }
}

TEST(Proximity, candidates_stay_valid_while_boxes_move_within_their_fat_boxes) {
    const std::vector<Bounds> fat_boxes = scattered(200, {}, 20);
    std::vector<std::uint32_t> ids(fat_boxes.size());
    std::iota(ids.begin(), ids.end(), 0);
    Proximity lasting;
    lasting.find_candidates(fat_boxes);
    for (const float share : {0.0f, 0.25f, 0.5f}) {
        std::vector<Bounds> boxes;
        boxes.reserve(fat_boxes.size());
        for (const Bounds& fat_box : fat_boxes) {
            boxes.push_back({mix(fat_box.min, fat_box.max, share), mix(fat_box.min, fat_box.max, share + 0.49f)});
        }
        Proximity fresh;
        fresh.find(ids, boxes);
        lasting.filter_candidates(ids, boxes);
        for (const std::uint32_t id : ids) {
            ASSERT_TRUE(std::ranges::equal(lasting.near(id), fresh.near(id))) << id;
        }
    }
}

TEST(Proximity, copes_with_points_shared_faces_and_a_box_around_everything) {
    Proximity proximity;
    expect_same_as_every_pair(proximity, std::vector(5, box_around({1, 2, 3}, {})));
    std::vector<Bounds> tiles;
    for (int x = -4; x < 4; ++x) {
        for (int z = -4; z < 4; ++z) {
            tiles.push_back(box_around({static_cast<float>(x), 0, static_cast<float>(z)}, splat(0.5f)));
        }
    }
    expect_same_as_every_pair(proximity, tiles);
    tiles.push_back(box_around({}, splat(1e30f)));
    expect_same_as_every_pair(proximity, tiles);
}

} // namespace
} // namespace crumple
