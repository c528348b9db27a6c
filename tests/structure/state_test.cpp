#include "structure/lab.hpp"
#include "support/heap.hpp"

#include "core/hash.hpp"

namespace crumple::test {
namespace {

/// Cars into each other and into a post, with a ball of rubber and a crate in the way.
void stage_crash(Lab& lab) {
    lab.send_car(15);
    lab.send_car(-12, {}, 2000, 0.9f);
    lab.send_car(14, {}, 1300, 20);
    lab.spawn(scenes::block({20.3f, 1, 0.1f}, {0.1f, 1, 0.1f}));
    lab.add_soft(SphereShape{0.4f}, 30, {-0.6f, 0.4f, 0}, {.material = SoftMaterial::rubber});
    lab.spawn({.transform = Transform3D{{19.5f, 0.3f, 0}}, .body = Body{.shape = BoxShape{splat(0.3f)}, .mass = 40}});
}

TEST(StructureState, has_one_hash_for_all_threads_and_targets) {
    const auto hash_with = [](const Execution& execution) {
        Lab lab({}, execution);
        stage_crash(lab);
        lab.step(50);
        EXPECT_GE(lab.events_of(EventKind::structure_woke).size(), 3U);
        return lab.world.hash();
    };
    const std::uint64_t expected = hash_with({1, Simd::scalar});
    for (const Execution& execution :
         {Execution{2, Simd::avx2}, Execution{8, Simd::best}, Execution{1, Simd::avx512}}) {
        if (is_supported(execution.simd)) {
            EXPECT_EQ(hash_with(execution), expected) << execution.threads;
        }
    }
}

TEST(StructureState, goes_on_alike_from_a_snapshot_at_any_moment_of_a_crash) {
    constexpr std::uint32_t frames = 45;
    Lab lab;
    stage_crash(lab);
    std::vector<Snapshot> snapshots(frames);
    std::vector<std::uint64_t> hashes;
    for (Snapshot& snapshot : snapshots) {
        lab.world.save(snapshot);
        hashes.push_back(lab.world.hash());
        lab.step();
    }
    ASSERT_THAT(lab.events_of(EventKind::structure_settled), testing::Not(testing::IsEmpty()));
    hashes.push_back(lab.world.hash());

    Lab other;
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        World& world = frame % 2 == 0 ? lab.world : other.world;
        must(world.restore(snapshots[frame]));
        ASSERT_EQ(world.hash(), hashes[frame]) << frame;
        const std::uint32_t end = frame % 10 == 3 ? frames : std::min(frames, frame + 2);
        must(world.step(end - frame));
        ASSERT_EQ(world.hash(), hashes[end]) << frame;
    }
}

TEST(StructureState, is_dropped_with_its_entity_or_its_component_in_mid_crash) {
    Lab lab;
    const Entity removed = lab.send_car(15);
    const Entity stripped = lab.send_car(-15);
    lab.step(4);
    ASSERT_TRUE(lab.structure(stripped).awake);
    const Vec3 velocity = lab.state(stripped).linear_velocity;
    must(lab.world.despawn(removed));
    must(lab.world.set(stripped, {}, {Component::soft_body}));
    EXPECT_TRUE(refused(lab.world.structure(stripped), ErrorCode::component, "has no SoftBody"));
    EXPECT_TRUE(near(lab.state(stripped).linear_velocity, velocity, 0.01f));

    lab.spawn(scenes::block({0, 1, -4}, {5, 1, 1}));
    must(lab.world.set_velocity(stripped, {0, 0, -10}));
    lab.run(1);
    EXPECT_GT(lab.state(stripped).position.z, -3 + half_length - 0.05f);
}

TEST(StructureState, takes_under_two_kilobytes_asleep) {
    constexpr int count = 256;
    const auto bytes_for_each = [](const std::optional<SoftBody>& soft) {
        Lab lab;
        const auto add = [&](int i) {
            Components car = scenes::sedan({{5.0f * static_cast<float>(i), scenes::ride_height, 0}});
            car.soft_body = soft;
            lab.spawn(car);
        };
        const auto in_use = [] { return static_cast<double>(heap_in_use()); };
        add(-1);
        lab.step();
        const double before = in_use();
        for (int i = 0; i < count; ++i) {
            add(i);
        }
        lab.step();
        return (in_use() - before) / count;
    };
    const double added = bytes_for_each(SoftBody{}) - bytes_for_each(std::nullopt);
    RecordProperty("bytes", static_cast<int>(added));
    EXPECT_GT(added, 0);
    EXPECT_LT(added, 2000);
}

TEST(StructureState, refuses_what_cannot_work_and_changes_nothing) {
    Lab lab;
    const Entity crate = lab.add_soft(BoxShape{}, 15, {0, 1, 0}, {});
    const std::uint64_t hash = lab.world.hash();
    const auto set = [&](const SoftBody& soft) { return lab.world.set(crate, {.soft_body = soft}); };
    EXPECT_TRUE(refused(set({.stiffness = 2e11f}), ErrorCode::range, "substeps a second to stay stable"));
    EXPECT_TRUE(refused(set({.resolution = {{20, 20, 20}}}), ErrorCode::range, "at most 4096 nodes"));
    EXPECT_TRUE(refused(set({.resolution = {{4, 4}}}), ErrorCode::range, "three counts"));
    EXPECT_TRUE(refused(set({.resolution = {{1, 4, 4}}}), ErrorCode::range, "SoftBody.resolution"));
    EXPECT_TRUE(refused(set({.strength = -1}), ErrorCode::range, "SoftBody.strength"));
    EXPECT_TRUE(refused(set({.damping = NAN}), ErrorCode::range, "SoftBody.damping"));
    EXPECT_TRUE(refused(set({.zones = {{{.density = 0}}}}), ErrorCode::range, "zones[0].density"));
    EXPECT_TRUE(refused(lab.world.set(crate, {.deformation = Deformation{}}), ErrorCode::component, "Deformation"));
    EXPECT_TRUE(refused(lab.world.set(lab.floor, {.soft_body = SoftBody{}}), ErrorCode::component, "Dynamic body"));
    EXPECT_TRUE(refused(lab.world.spawn("", {.body = Body{.sensor = true}, .soft_body = SoftBody{}}),
                        ErrorCode::component, "sensor"));
    EXPECT_TRUE(refused(lab.world.node_grid(lab.floor), ErrorCode::component, "no SoftBody or Deformation"));
    EXPECT_EQ(lab.world.hash(), hash);
}

TEST(StructureState, stays_bounded_whatever_it_accepts) {
    std::uint64_t seed = 0;
    const auto between = [&](float low, float high) { return low * std::pow(high / low, (noise(++seed) + 1) / 2); };
    const auto count = [&] { return static_cast<std::uint32_t>(between(2, 7)); };
    for (int trial = 0; trial < 60; ++trial) {
        Lab lab({.tick_rate = between(20, 240), .sleeping = false});
        const Vec3 half{between(0.02f, 3), between(0.02f, 3), between(0.02f, 3)};
        const std::array<Shape, 3> shapes{BoxShape{half}, SphereShape{half.x}, CylinderShape{half.x, half.y}};
        const StructureZone zone{{}, half / 2, splat(between(0.01f, 100)), between(0.1f, 10), half * between(0.01f, 1)};
        const SoftBody soft{.material = static_cast<SoftMaterial>(trial / 3 % 3),
                            .resolution = {{count(), count(), count()}},
                            .damping = between(0.01f, 1),
                            .hardening = between(0.01f, 20),
                            .zones = {{zone}}};
        const Entity body = lab.add_soft(shapes[trial % 3], between(0.1f, 1e5f), {0, length(half) + half.x, 0}, soft);
        const float speed = between(1, 40);
        must(lab.world.set_velocity(body, {speed / 2, -speed, 0}, {noise(++seed), noise(++seed), noise(++seed)}));
        lab.run(1);
        EXPECT_LT(length(lab.state(body).linear_velocity), 1.5f * speed + 15) << trial;
        EXPECT_GT(lab.state(body).center_of_mass.y, 0) << trial;
    }
}

} // namespace
} // namespace crumple::test
