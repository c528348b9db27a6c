#include "support/track.hpp"
#include "world/fields.hpp"

#include <future>

namespace crumple::test {
namespace {

using Hashes = std::vector<std::uint64_t>;

/// Of each step's state and events.
Hashes run_and_hash(World& world, std::size_t steps) {
    Hashes hashes;
    while (hashes.size() < steps) {
        must(world.step());
        Hasher hasher;
        hasher.add(world.hash());
        for (const Event& event : world.events()) {
            hasher.add(event.kind);
            hasher.add(std::array{event.entity, event.other});
            hasher.add(event.point);
            hasher.add(std::array{event.speed, event.depth, event.force, event.body_health});
        }
        hashes.push_back(hasher.value());
    }
    return hashes;
}

World pileup(std::size_t cars, const Execution& execution = {}) {
    World world = must(World::create({}, execution));
    must(scenes::spawn_pileup(world, cars));
    return world;
}

struct Toll {
    std::size_t cars_damaged = 0, parts_lost = 0;
};

Toll toll_of(const World& world) {
    Toll toll;
    for (const Entity entity : world.entities()) {
        if (world.telemetry(entity)) {
            const DamageState damage = must(world.damage(entity));
            toll.cars_damaged += damage.body < 1 ? 1 : 0;
            toll.parts_lost += damage.parts_detached;
        }
    }
    return toll;
}

TEST(PileUp, of_50_cars_is_the_same_on_any_threads_and_vector_width) {
    constexpr std::size_t steps = 240;
    World plain = pileup(50);
    const Hashes expected = run_and_hash(plain, steps);
    EXPECT_GE(toll_of(plain).cars_damaged, 40U);
    EXPECT_GE(toll_of(plain).parts_lost, 10U);

    for (const Simd simd : {Simd::scalar, Simd::avx2, Simd::avx512, Simd::neon, Simd::wasm}) {
        for (const std::uint32_t threads : {1, 2, 8}) {
            if (is_supported(simd)) {
                World world = pileup(50, {threads, simd});
                EXPECT_EQ(run_and_hash(world, steps), expected)
                    << threads << " threads, target " << static_cast<int>(simd);
            }
        }
    }
}

TEST(PileUp, is_the_same_in_worlds_that_run_side_by_side_from_one_snapshot) {
    REQUIRE_THREADS();
    World first = pileup(12);
    must(first.step(40));
    Snapshot shared;
    first.save(shared);
    const Hashes expected = run_and_hash(first, 100);

    std::array<Hashes, 3> results;
    {
        std::vector<std::future<void>> threads;
        threads.reserve(results.size());
        for (Hashes& result : results) {
            threads.push_back(std::async(std::launch::async, [&] {
                World world = must(World::create());
                must(world.restore(shared));
                result = run_and_hash(world, expected.size());
            }));
        }
    }
    EXPECT_THAT(results, testing::Each(expected));
}

TEST(PileUp, is_the_same_whether_or_not_it_is_watched) {
    World unseen = pileup(6);
    World watched = pileup(6);
    for (int step = 0; step < 90; ++step) {
        ASSERT_EQ(run_and_hash(watched, 1), run_and_hash(unseen, 1)) << step;
        watched.contacts();
        must(watched.raycast({{0, 10, 0}}));
        if (step % 30 == 0) {
            watched.drawables();
        }
    }
    EXPECT_GT(toll_of(watched).cars_damaged, 0U);
}

TEST(PileUp, ends_in_another_hash_after_the_least_nudge) {
    World plain = pileup(6);
    World nudged = pileup(6);
    must(nudged.apply_impulse(must(nudged.find("Car3")), {0.01f, 0, 0}));
    EXPECT_NE(run_and_hash(nudged, 90).back(), run_and_hash(plain, 90).back());
}

TEST(Snapshots, from_every_step_of_a_pile_up_give_the_same_bits_in_the_same_world_and_a_new_one) {
    constexpr std::size_t saves = 90;
    constexpr std::size_t steps_after = 300;
    World world = pileup(6);
    std::vector<Snapshot> snapshots(saves);
    Hashes hashes;
    for (Snapshot& snapshot : snapshots) {
        world.save(snapshot);
        hashes.push_back(world.hash());
        must(world.step());
    }
    ASSERT_GE(toll_of(world).cars_damaged, 4U);
    ASSERT_GE(toll_of(world).parts_lost, 1U);
    while (hashes.size() < saves + steps_after) {
        hashes.push_back(world.hash());
        must(world.step());
    }

    for (std::size_t frame = 0; frame < saves; ++frame) {
        World fresh = must(World::create());
        for (World* target : {&world, &fresh}) {
            must(target->restore(snapshots[frame]));
            ASSERT_EQ(target->hash(), hashes[frame]) << frame;
            must(target->step(steps_after));
            ASSERT_EQ(target->hash(), hashes[frame + steps_after]) << frame;
        }
    }
}

/// A car whose open door meets a post after 15 steps, unless it stops.
struct DoorAndPost : Track {
    Entity car = spawn(scenes::sedan({{0, scenes::ride_height, 0}}), "Car");
    Entity door = spawn(
        {.transform = Transform3D{{1.4f, 0.8f, 0.5f}},
         .part = DetachablePart{.vehicle = car, .half_extents{0.5f, 0.3f, 0.05f}, .mass = 30, .break_force = 50'000}},
        "Door");

    DoorAndPost() {
        spawn(scenes::block({1.6f, 1, 4.5f}, {0.2f, 1, 0.2f}), "Post");
        must(world.set_velocity(car, {0, 0, 15}));
    }
};

TEST(Snapshots, roll_back_300_times_across_a_door_tearing_off) {
    DoorAndPost scene;
    Snapshot before;
    scene.world.save(before);
    const Hashes expected = run_and_hash(scene.world, 30);
    ASSERT_TRUE(scene.state(scene.door).debris);
    const Entity next = scene.spawn({});
    const std::vector<Entity> entities = scene.world.entities();

    for (int round = 0; round < 300; ++round) {
        must(scene.world.restore(before));
        ASSERT_FALSE(scene.state(scene.door).debris);
        ASSERT_EQ(run_and_hash(scene.world, 30), expected) << round;
        ASSERT_EQ(scene.spawn({}), next);
        ASSERT_EQ(scene.world.entities(), entities);
    }
}

TEST(Snapshots, a_replay_that_avoids_the_crash_leaves_no_door_behind) {
    DoorAndPost crashed;
    DoorAndPost spared;
    Snapshot before;
    crashed.world.save(before);
    crashed.step(120);
    ASSERT_TRUE(crashed.state(crashed.door).debris);
    const Vec3 where_it_fell = crashed.state(crashed.door).position;

    must(crashed.world.restore(before));
    for (DoorAndPost* scene : {&crashed, &spared}) {
        must(scene->world.set_velocity(scene->car, {0, 0, -5}));
    }
    EXPECT_EQ(run_and_hash(crashed.world, 120), run_and_hash(spared.world, 120));
    EXPECT_EQ(crashed.damage(crashed.car).parts_detached, 0U);
    EXPECT_FALSE(crashed.state(crashed.door).debris);
    EXPECT_NE(must(crashed.world.raycast({where_it_fell + Vec3{0, 5, 0}})).entity, crashed.door);
}

TEST(Snapshots, a_car_that_is_reset_with_repair_after_a_crash_equals_a_new_one) {
    const Pose start{{0, scenes::ride_height, 0}};
    Track used;
    Track fresh;
    const Entity car = must(scenes::spawn_sedan_with_parts(used.world, "Car", start));
    ASSERT_EQ(must(scenes::spawn_sedan_with_parts(fresh.world, "Car", start)), car);

    used.drive(car, {.throttle = 1}, 9);
    used.drive(car, {.throttle = 1, .steer = 0.3f, .handbrake = 1}, 0.2f);
    used.spawn(scenes::block(used.state(car).position + Vec3{0, 0, 6}, {20, 3, 1}));
    used.drive(car, {.throttle = 1}, 3);
    ASSERT_LT(used.damage(car).body, 0.5f);
    ASSERT_GT(used.damage(car).parts_detached, 0U);

    must(used.world.reset(car, {.position = start.position, .yaw = 0, .repair = true}));
    for (const VehicleInput& input : {VehicleInput{.throttle = 1}, {.throttle = 0.5f, .steer = -0.6f}, {.brake = 1}}) {
        used.drive(car, input, 2);
        fresh.drive(car, input, 2);
        EXPECT_EQ(hash_of(used.state(car)), hash_of(fresh.state(car)));
        EXPECT_EQ(hash_of(used.telemetry(car)), hash_of(fresh.telemetry(car)));
        EXPECT_EQ(hash_of(used.damage(car)), hash_of(fresh.damage(car)));
    }
}

} // namespace
} // namespace crumple::test
