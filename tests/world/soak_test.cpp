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

std::uint64_t soak_frames() {
    const char* const wanted = std::getenv("CRUMPLE_SOAK_MINUTES");
    return static_cast<std::uint64_t>(3600 * (wanted != nullptr ? std::stod(wanted) : 3));
}

Components post_at(Vec3 foot) {
    return {.transform = Transform3D{foot + Vec3{0, 2.02f, 0}},
            .body = Body{.shape = CylinderShape{0.1f, 2}, .mass = 80},
            .joint = Joint{.anchor{0, -2, 0}, .yield_torque = 20'000, .break_angle = 1.2f}};
}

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
        if (random() % 600 == 0) {
            add_props();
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
        if (const auto kind = random() % 4; kind < 2) {
            must(world.set(car,
                           kind == 0 ? Components{.soft_body = SoftBody{}} : Components{.deformation = Deformation{}}));
        }
        must(world.set_velocity(car, {0, 0, static_cast<float>(8 + random() % 20)}));
    }

    /// A post that yields, a sensor and an arcade car, which the random edits would otherwise use up.
    void add_props() {
        const Vec3 place{static_cast<float>(random() % 40) - 20, 0, -static_cast<float>(random() % 30)};
        must(world.spawn("", post_at(place)));
        Components gate = scenes::block(place + Vec3{0, 1, -4}, {3, 1, 0.1f});
        gate.body->sensor = true;
        must(world.spawn("", gate));
        const Entity arcade = must(world.spawn("", {.transform = Transform3D{place + Vec3{0, scenes::ride_height, -9}},
                                                    .damage = VehicleDamage{},
                                                    .car_drive = CarDrive{},
                                                    .contact_impulse = ContactImpulse{}}));
        must(world.set_velocity(arcade, {0, 0, 20}));
    }

    /// Nothing here is driven or thrown at more than 50 m/s, and a light part can leave a crash at twice that.
    /// Falling does not count.
    void expect_no_launch() const {
        for (const Entity entity : world.entities()) {
            const Vec3 velocity = must(world.state(entity)).linear_velocity;
            ASSERT_LT(length({velocity.x, std::max(velocity.y, 0.0f), velocity.z}), 150)
                << must(world.name(entity)) << " in frame " << world.frame();
        }
    }

    void count_events() {
        for (const Event& event : world.events()) {
            ++seen[event.kind];
            EXPECT_NE(event.kind, EventKind::body_unstable) << "in frame " << event.frame;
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
            expect_no_launch();
            world.drawables();
            must(world.raycast({{0, 30, -10}, {0.1f, -1, 0}}));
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
    const std::uint64_t frames = soak_frames();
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
    for (const EventKind kind :
         {EventKind::vehicle_impact, EventKind::part_detached, EventKind::vehicle_repaired,
          EventKind::structure_settled, EventKind::body_deformed, EventKind::joint_broken, EventKind::glass_broken,
          EventKind::body_scraped, EventKind::sensor_entered, EventKind::bumped}) {
        EXPECT_GT(seen[kind], 0) << static_cast<int>(kind);
    }
    EXPECT_GT(rollbacks, 0);
    // It takes the first minutes to fill the world with wrecks, each of which has meshes of its own.
    EXPECT_LE(least_heap.back(), least_heap[2] + least_heap[2] / 4);
}

/// In J. `least` leaves out the spin, and `most` gives every body the most inertia that any of its size has.
struct Energy {
    double least = 0, most = 0;
};

Energy energy_of(const World& world) {
    Energy sum;
    for (const Entity entity : world.entities()) {
        const EntityState state = must(world.state(entity));
        if (state.debris || !must(world.components(entity)).part) {
            const double plain = length_squared(state.linear_velocity) / 2 + standard_gravity * state.center_of_mass.y;
            const float gyration = state.mass > 70 ? 1.5f : 0.6f; // m
            sum.least += state.mass * plain;
            sum.most += state.mass * (plain + square(gyration) * length_squared(state.angular_velocity) / 2);
        }
    }
    return sum;
}

/// Braked cars of each kind of damage slide into crates, a chain and posts. Nothing drives any of them.
World sourceless_crash(std::uint32_t seed, int cars) {
    std::mt19937 random(seed);
    const auto between = [&](float low, float high) {
        return mix(low, high, static_cast<float>(random() % 1000) / 1000);
    };
    World world = must(World::create());
    must(world.spawn("", scenes::floor()));
    must(world.spawn("", scenes::block({0, 0.5f, 0}, splat(0.5f), rotation_about({0, 1, 0}, between(0, pi)))));
    Entity link;
    for (int i = 0; i < 12; ++i) {
        const Quat turn = rotation_about({0, 1, 0}, static_cast<float>(i) * pi / 6);
        Components crate{.transform = Transform3D{turn * Vec3{0, between(0.4f, 2), 3}},
                         .body = Body{.shape = BoxShape{splat(0.35f)}, .mass = between(2, 60), .restitution = 0.3f}};
        if (i % 4 != 0) {
            crate.joint = i % 4 == 1 ? Joint{.kind = JointKind::rope, .other = link, .other_anchor = Vec3{}}
                                     : Joint{.kind = JointKind::ball, .other = link};
        }
        link = must(world.spawn("", crate));
        if (i % 6 == 0) {
            must(world.spawn("", post_at(turn * Vec3{between(-1, 1), 0, 5})));
        }
    }
    for (int i = 0; i < cars; ++i) {
        const Quat turn =
            rotation_about({0, 1, 0}, 2 * pi * (static_cast<float>(i) + between(0, 0.4f)) / static_cast<float>(cars));
        rig::Assembly sedan = scenes::sedan_with_parts();
        if (i % 3 == 1) {
            sedan.body.soft_body = SoftBody{};
        } else if (i % 3 == 2) {
            sedan.body.deformation = Deformation{};
        }
        const Vec3 place = turn * Vec3{between(-1, 1), scenes::ride_height, -between(9, 12)};
        const Entity car = must(rig::spawn(world, fmt::format("Car{}", i), sedan, {place, turn})).body;
        must(world.set_velocity(car, turn * Vec3{0, 0, between(12, 30)}));
        must(world.set_input(car, {.brake = 1}));
    }
    return world;
}

TEST_F(Soak, energy_never_rises_without_a_source) {
    constexpr int cars = 5;
    constexpr std::uint32_t frames_in_crash = 300;
    // What the test cannot see: a car's four springs hold about 2 kJ more at their stops than at rest, and a body that
    // rebounds at a fifth of its speed gives back 4% of what it took.
    constexpr double in_springs = 2000 * cars;
    constexpr double rebound = 0.04;
    for (std::uint32_t seed = 0; seed < soak_frames() / frames_in_crash / 6; ++seed) {
        World crash = sourceless_crash(seed, cars);
        std::vector<Energy> past{energy_of(crash)};
        double ceiling = past[0].most + in_springs;
        for (std::uint32_t frame = 1; frame <= frames_in_crash; ++frame) {
            must(crash.step());
            const Energy now = past.emplace_back(energy_of(crash));
            ASSERT_LT(now.least, ceiling) << "seed " << seed << ", frame " << frame;
            const double just_taken = std::max(past[frame - std::min(frame, 12U)].most - now.least, 0.0);
            ceiling = std::min(ceiling, now.most + in_springs + rebound * just_taken);
        }
        EXPECT_LT(past.back().most, 0.1 * past[0].least) << "seed " << seed;
    }
}

} // namespace
} // namespace crumple::test
