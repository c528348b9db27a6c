#include "support/allocations.hpp"
#include "support/track.hpp"

#include <crumple/rollback.hpp>

#include <random>
#include <set>

namespace crumple::test {
namespace {

testing::AssertionResult same(const World& a, const World& b) {
    const std::optional<Difference> found = a.difference(b);
    if (!found) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "frame " << found->frame << ", " << found->entity << ": " << found->field
                                       << " is " << found->value << " and " << found->other_value;
}

class RandomRollbacks : public testing::TestWithParam<std::uint32_t> {};

TEST_P(RandomRollbacks, through_everything_give_the_same_bits_in_this_world_a_new_one_and_a_saved_one) {
    constexpr std::size_t run_frames = 240;
    constexpr std::size_t furthest = 12;
    const std::uint32_t seed = GetParam();
    const auto step = [&](World& world) {
        scenes::apply_random_edit(world, seed);
        must(world.step());
    };
    World straight = must(scenes::everything());
    std::vector<Snapshot> truth(run_frames + 1);
    std::vector<std::uint64_t> hashes;
    for (Snapshot& snapshot : truth) {
        straight.save(snapshot);
        hashes.push_back(straight.hash());
        step(straight);
    }

    std::mt19937 random(seed);
    World world = must(scenes::everything({.threads = 2}));
    SnapshotRing ring(furthest + 1);
    std::size_t rollbacks = 0;
    for (ring.save(world); world.frame() < run_frames; ring.save(world)) {
        step(world);
        if (const std::uint64_t to = world.frame() - 1 - random() % furthest; random() % 12 == 0 && ring.holds(to)) {
            if (random() % 2 == 0) {
                world = must(World::create());
            }
            must(ring.restore(world, to));
            ++rollbacks;
        } else if (random() % 12 == 0) {
            const std::vector<std::byte> bytes = must(world.save_bytes());
            if (random() % 2 == 0) {
                world = must(World::create({}, {.simd = Simd::scalar}));
            }
            EXPECT_TRUE(must(world.restore_bytes(bytes)).exact) << world.frame();
        }
        if (world.hash() != hashes[world.frame()]) {
            must(straight.restore(truth[world.frame()]));
            ASSERT_TRUE(same(world, straight));
        }
    }
    EXPECT_GT(rollbacks, 10U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRollbacks, testing::Range(1U, 7U));

TEST(Everything, has_every_system_at_work) {
    World world = must(scenes::everything());
    must(world.step(240));
    std::set<EventKind> kinds;
    for (const Event& event : world.events()) {
        kinds.insert(event.kind);
    }
    using enum EventKind;
    EXPECT_THAT(kinds, testing::IsSupersetOf({vehicle_impact, part_detached, part_unlatched, wheel_detached,
                                              part_expired, body_deformed, joint_broken, structure_woke,
                                              structure_settled, vessel_breach, bumped, became_vehicle}));
}

TEST(SnapshotRing, allocates_nothing_for_a_world_no_larger_than_it_has_held) {
    World world = must(scenes::everything());
    must(world.step(200));
    Snapshot start;
    world.save(start);
    SnapshotRing ring(8);
    const auto allocations_of_a_run = [&] {
        std::size_t count = 0;
        must(world.restore(start));
        for (int frame = 0; frame < 40; ++frame) {
            must(world.step());
            const std::size_t before = allocations();
            ring.save(world);
            must(ring.restore(world, world.frame()));
            count += allocations() - before;
        }
        return count;
    };
    EXPECT_GT(allocations_of_a_run(), 0U);
    EXPECT_EQ(allocations_of_a_run(), 0U);
}

TEST(SnapshotRing, holds_its_last_frames_and_forgets_a_future_that_was_left) {
    Track track;
    SnapshotRing ring(4);
    for (int frame = 1; frame <= 10; ++frame) {
        track.step();
        ring.save(track.world);
    }
    EXPECT_TRUE(refused(ring.restore(track.world, 6), ErrorCode::range, "6 is not among the last 4"));
    EXPECT_EQ(track.world.frame(), 10U);
    must(ring.restore(track.world, 7));
    EXPECT_TRUE(ring.holds(10));
    track.step();
    ring.save(track.world);
    EXPECT_TRUE(ring.holds(7) && ring.holds(8));
    EXPECT_FALSE(ring.holds(9) || ring.holds(10));
}

/// A car without lamps, which hits a wall after about 20 steps.
struct Replay : testing::Test {
    Track track;
    World& world = track.world;
    Entity car = track.spawn(scenes::sedan({{0, scenes::ride_height, 0}}));
    Snapshot start;

    Replay() {
        must(world.set(car, {}, {Component::mesh_renderer}));
        track.spawn(scenes::block({0, 1, 6.5f}, {4, 1, 1}));
        world.save(start);
    }

    /// Whether each event was a repeat.
    std::vector<bool> run_at(float speed) {
        must(world.restore(start));
        must(world.set_velocity(car, {0, 0, speed}));
        must(world.step(60));
        std::vector<bool> repeats;
        for (const Event& event : world.events()) {
            repeats.push_back(event.repeated);
        }
        return repeats;
    }
};

TEST_F(Replay, marks_a_crash_as_repeated_even_when_it_comes_a_frame_or_two_earlier) {
    EXPECT_EQ(run_at(10), std::vector{false});
    const std::uint64_t first = world.events()[0].frame;
    EXPECT_EQ(run_at(10), std::vector{true});
    EXPECT_EQ(run_at(11), std::vector{true});
    EXPECT_LT(world.events()[0].frame, first);
    EXPECT_TRUE(world.withdrawn_events().empty());
}

TEST_F(Replay, withdraws_a_crash_that_no_longer_happens_and_calls_a_much_later_one_new) {
    run_at(10);
    const std::uint64_t first = world.events()[0].frame;
    EXPECT_EQ(run_at(6), std::vector{false});
    ASSERT_EQ(world.withdrawn_events().size(), 1U);
    EXPECT_EQ(world.withdrawn_events()[0].frame, first);
    EXPECT_TRUE(run_at(0).empty());
    EXPECT_EQ(world.withdrawn_events().size(), 1U);
    EXPECT_EQ(run_at(10), std::vector{false});
}

TEST_F(Replay, knows_a_call_that_came_after_the_snapshot_from_one_that_came_before) {
    must(world.hit(car, {.speed = 5}));
    world.save(start);
    must(world.hit(car, {.speed = 5}));
    must(world.restore(start));
    must(world.hit(car, {.speed = 5}));
    must(world.hit(car, {.speed = 5}));
    ASSERT_EQ(world.events().size(), 2U);
    EXPECT_TRUE(world.events()[0].repeated);
    EXPECT_FALSE(world.events()[1].repeated);
}

TEST(Difference, names_the_entity_and_the_field_and_overlooks_paint) {
    Track a;
    Track b;
    Components car = scenes::sedan({{0, 1, 0}});
    const Entity one = a.spawn(car, "Car");
    car.mesh_renderer->base_color = Color{0, 1, 0, 1};
    b.spawn(car, "Car");
    EXPECT_FALSE(a.world.difference(b.world));

    must(a.world.set_input(one, {.brake = 0.25f}));
    const Difference found = a.world.difference(b.world).value();
    EXPECT_EQ(std::tie(found.entity, found.field, found.value, found.other_value),
              std::tuple("Car", "vehicle.car.input.brake", "0.25", "0"));

    must(a.world.set_input(one, {}));
    b.spawn({}, "Extra");
    EXPECT_EQ(a.world.difference(b.world).value().entity, "Extra");
    a.step();
    EXPECT_EQ(a.world.difference(b.world).value().field, "frame");
}

} // namespace
} // namespace crumple::test
