// A long run of random play. It lasts CRUMPLE_SOAK_MINUTES of simulated time, which `./dev soak` sets to 60.
#include "support/heap.hpp"
#include "support/track.hpp"

#include <crumple/rollback.hpp>

#include <fmt/format.h>

#include <map>
#include <random>

namespace crumple::test {
namespace {

constexpr std::size_t fewest_entities = 30, most_entities = 70;

class Soak : public testing::Test {
protected:
    /// Keeps the world about as full as it began, so that its memory has no reason to grow.
    void restock() {
        const std::vector<Entity> all = world.entities();
        if (all.size() > most_entities) {
            must(world.despawn(all[1 + random() % (all.size() - 1)]));
        } else if (all.size() < fewest_entities || random() % 120 == 0) {
            ram(all[random() % all.size()]);
        }
        if (random() % 1200 == 0) {
            const auto preset = static_cast<VesselPreset>(random() % 4);
            const Vec3 place{150, -2, static_cast<float>(random() % 200)};
            must(world.spawn("", {.transform = Transform3D{place}, .vessel = vessel_preset(preset)}));
        }
    }

    void ram(Entity target) {
        const Vec3 at = must(world.state(target)).position;
        const Pose start{{std::clamp(at.x, -90.0f, 90.0f), scenes::ride_height, std::clamp(at.z, -70.0f, 90.0f) - 12}};
        const Entity car = must(scenes::spawn_sedan_with_parts(world, fmt::format("Ram{}", ++rams), start));
        if (random() % 4 == 0) {
            must(world.set(car, {.soft_body = SoftBody{}}));
        }
        must(world.set_velocity(car, {0, 0, static_cast<float>(8 + random() % 20)}));
    }

    void count_events() {
        for (const Event& event : world.events()) {
            ++seen[event.kind];
        }
        world.clear_events();
    }

    void play_a_frame() {
        restock();
        scenes::apply_random_edit(world, random());
        count_events();
        must(world.step());
        count_events();
        ring.save(world);
        if (const std::uint64_t to = world.frame() - random() % 8; random() % 100 == 0 && ring.holds(to)) {
            must(ring.restore(world, to));
            ++rollbacks;
        }
        if (world.frame() % 30 == 0) {
            world.drawables();
        }
    }

    /// A saved world holds all the state, and is refused if any number in it is not finite.
    void expect_sound() { EXPECT_TRUE(must(World::create()->restore_bytes(must(world.save_bytes()))).exact); }

    World world = must(scenes::everything());
    SnapshotRing ring{8};
    std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): it has to repeat
    std::map<EventKind, std::size_t> seen;
    std::size_t rams = 0, rollbacks = 0;
};

TEST_F(Soak, the_state_stays_finite_and_the_memory_flat) {
    const char* const wanted = std::getenv("CRUMPLE_SOAK_MINUTES");
    const auto frames = static_cast<std::uint64_t>(3600 * (wanted != nullptr ? std::stod(wanted) : 3));
    constexpr std::uint64_t parts = 6;
    std::array<std::size_t, parts> least_heap{};
    for (std::uint64_t part = 0; part < parts; ++part) {
        // What leaks raises the floor. The peaks follow how many structures are awake.
        least_heap[part] = SIZE_MAX;
        while (world.frame() < frames * (part + 1) / parts) {
            play_a_frame();
            if (world.frame() % 100 == 0) {
                least_heap[part] = std::min(least_heap[part], heap_in_use());
            }
            if (world.frame() % 600 == 0) {
                expect_sound();
            }
        }
        fmt::print("minute {:4.1f}: {} entities, at least {:.1f} MB in use, {} hits, {} parts lost, {} rollbacks\n",
                   static_cast<double>(world.frame()) / 3600, world.entities().size(),
                   static_cast<double>(least_heap[part]) / 1e6, seen[EventKind::vehicle_impact],
                   seen[EventKind::part_detached], rollbacks);
    }
    EXPECT_EQ(seen[EventKind::body_unstable], 0);
    for (const EventKind kind : {EventKind::vehicle_impact, EventKind::part_detached, EventKind::vehicle_repaired,
                                 EventKind::structure_settled}) {
        EXPECT_GT(seen[kind], 0) << static_cast<int>(kind);
    }
    EXPECT_GT(rollbacks, 0);
    EXPECT_LE(least_heap.back(), least_heap[1] + least_heap[1] / 4);
}

} // namespace
} // namespace crumple::test
