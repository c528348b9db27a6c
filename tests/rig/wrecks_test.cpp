// How a rigged car's panels come apart, and where the pieces come to rest.
#include "core/hash.hpp"
#include "crash.hpp"
#include "garage.hpp"
#include "scenes/derby.hpp"

namespace crumple::test {
namespace {

rig::Assembly wreckable_saloon() { return must(rig::rig_model(model_of(whole(saloon())), "car.glb")).vehicle; }

bool comes_within(const std::vector<Vec3>& a, const std::vector<Vec3>& b, float gap) {
    const Bounds around = grown(assets::bounds_of(a), gap);
    std::vector<Vec3> near;
    std::ranges::copy_if(b, std::back_inserter(near), [&](Vec3 point) { return distance(around, point) == 0; });
    return std::ranges::any_of(a, [&](Vec3 p) {
        return std::ranges::any_of(near, [&](Vec3 q) { return length_squared(p - q) < square(gap); });
    });
}

/// Each thing that is drawn lies on the road, or touches something that does.
void expect_nothing_in_the_air(Crash& crash) {
    constexpr float over_the_road = 0.05f;   // m
    constexpr float between_vertices = 0.1f; // m
    std::map<std::uint32_t, std::vector<Vec3>> floating = crash.vertices();
    std::vector<std::vector<Vec3>> held;
    for (std::size_t before = 0; std::exchange(before, floating.size()) != floating.size();) {
        std::erase_if(floating, [&](const auto& each) {
            const auto touches = [&](const auto& other) { return comes_within(each.second, other, between_vertices); };
            const bool is_held =
                assets::bounds_of(each.second).min.y < over_the_road || std::ranges::any_of(held, touches);
            if (is_held) {
                held.push_back(each.second);
            }
            return is_held;
        });
    }
    for (const Entity entity : crash.world.entities()) {
        EXPECT_FALSE(floating.contains(entity.index))
            << must(crash.world.name(entity)) << " is " << assets::bounds_of(floating[entity.index]).min.y << " m up";
    }
}

TEST(Wrecks, after_the_wall_at_56_the_hood_is_ajar_and_the_bumper_hangs_and_drags) {
    Crash crash(wreckable_saloon());
    crash.hit_wall(56);
    EXPECT_EQ(crash.damage(crash.car.body).parts_detached, 0U);
    const float ajar = std::asin((crash.turn_of("Hood") * Vec3{0, 0, 1}).y);
    EXPECT_GT(ajar, radians(1.5f));
    EXPECT_LT(ajar, radians(8));
    EXPECT_TRUE(crash.falls_asleep());

    crash.drive(crash.car.body, {.throttle = 1, .gear = 1}, 3);
    EXPECT_GT(crash.telemetry(crash.car.body).speed, 2);
    EXPECT_FALSE(crash.state(crash.part("BumperFront")).debris);
    EXPECT_NEAR(crash.lowest("BumperFront"), 0, 0.04f);
    EXPECT_GT(std::abs((crash.turn_of("BumperFront") * Vec3{1, 0, 0}).y), 0.05f);
}

TEST(Wrecks, a_bumper_comes_loose_at_the_end_that_is_hit_and_tears_off_in_a_harder_crash) {
    for (const float side : {1.0f, -1.0f}) {
        Crash crash(wreckable_saloon());
        crash.hit_wall(40, 0.3f, side);
        EXPECT_LT((crash.turn_of("BumperFront") * Vec3{side, 0, 0}).y, -0.05f) << side;
    }
    Crash crash(wreckable_saloon());
    crash.hit_wall(90);
    EXPECT_TRUE(crash.state(crash.part("BumperFront")).debris);
}

TEST(Wrecks, a_strained_door_gapes_and_an_unlatched_one_stands_open_whatever_the_car_does) {
    Crash crash(wreckable_saloon());
    const auto opening = [&] { return -std::asin((crash.turn_of("DoorLeft") * Vec3{0, 0, 1}).x); };
    const Vec3 door = crash.state(crash.part("DoorLeft")).position;
    must(crash.world.hit(crash.car.body, {4, door, Vec3{-1, 0, 0}}));
    EXPECT_TRUE(crash.events_of(EventKind::part_unlatched).empty());
    EXPECT_NEAR(opening(), 0.015f, 0.007f); // On a door of about 1 m.

    must(crash.world.hit(crash.car.body, {7, door, Vec3{-1, 0, 0}}));
    crash.run(1);
    crash.drive(crash.car.body, {.throttle = 1}, 3);
    EXPECT_NEAR(opening(), 0.3f, 0.03f);
}

TEST(Wrecks, a_swinging_door_follows_later_dents) {
    Crash crash(wreckable_saloon());
    const Entity door = crash.part("DoorLeft");
    const Vec3 anchor = must(crash.world.components(door)).part->hinge->anchor;
    const auto hinge = [&] {
        const auto pose = [&](Entity entity) {
            return Pose{crash.state(entity).position, crash.state(entity).rotation};
        };
        return inverse(pose(crash.car.body)) * pose(door) * anchor;
    };
    const Vec3 place = crash.state(door).position + anchor;
    must(crash.world.hit(crash.car.body, {7, place, Vec3{-1, 0, 0}}));
    crash.run(1);
    const float before = hinge().x;
    must(crash.world.hit(crash.car.body, {9, place, Vec3{-1, 0, 0}}));
    crash.run(1);
    ASSERT_FALSE(crash.state(door).debris);
    EXPECT_LT(hinge().x, before - 0.03f);
}

TEST(Wrecks, a_mirror_falls_when_its_door_swings_away) {
    const Items fittings{{"Door", block({0.91f, 0.6f, 0.2f}, {0.02f, 0.35f, 0.7f})},
                         {"Mirror", block({1, 0.95f, 0.8f}, {0.08f, 0.05f, 0.03f})}};
    Crash crash(must(rig::rig_model(model_of(whole(saloon()) + fittings), "car.glb")).vehicle);
    must(crash.world.detach(crash.part("Door")));
    EXPECT_TRUE(crash.state(crash.part("Mirror")).debris);
}

struct WrecksRealData : testing::TestWithParam<int> {};

// Into a wall or a pole from any side, and every third time tumbling.
TEST_P(WrecksRealData, everything_comes_to_rest_on_the_road) {
    REQUIRE_REAL_DATA();
    static const std::vector<rig::Assembly> models = must(scenes::derby_models(data_path("")));
    const auto seed = static_cast<std::uint64_t>(GetParam());
    const auto random = [&](std::uint64_t k) { return noise(16 * seed + k); };
    const float heading = seed % 2 == 0 ? 0.4f * random(0) : pi * random(0);
    const bool tumbles = seed / 3 % 3 == 2;
    Crash crash(models[seed % 3], {{0, tumbles ? 1.0f : 0, 0}, rotation_about({0, 1, 0}, heading)});
    const float half_width = random(1) > -0.3f ? 2 : 0.15f;
    crash.hit(scenes::block({random(2) * std::max(half_width, 0.6f), 1.5f, 4}, {half_width, 1.5f, 0.3f}),
              {0, 0, 23 + 11 * random(3)}, Vec3{random(4), random(5), 2 * random(6)} * (tumbles ? 5.0f : 0));
    EXPECT_TRUE(crash.falls_asleep());
    expect_nothing_in_the_air(crash);
}

INSTANTIATE_TEST_SUITE_P(Seeds, WrecksRealData, testing::Range(0, 18));

} // namespace
} // namespace crumple::test
