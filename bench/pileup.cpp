// Rings of cars that all drive at the middle, until they are one heap.
#include "pileup.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "fleet.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

namespace crumple::bench {
namespace {

constexpr std::size_t count = 200;
/// Its steps differ too much for a median, so each sample is a whole crash.
constexpr int steps = 300;
constexpr int runs = 5;

struct CrumplePileup final : Contender {
    World world;
    std::vector<Entity> cars;
    std::vector<VehicleInput> inputs;

    explicit CrumplePileup(World empty) : world(std::move(empty)) {}

    bool step() override { return world.set_inputs(cars, inputs) && world.step(); }

    CarStatus status(std::size_t car) const override {
        const EntityState state = *world.state(cars[car]);
        return {{state.position, state.rotation}, state.linear_velocity};
    }
};

/// Crumple's cars as the peers' are: one box each, with no damage and no parts.
Result<std::unique_ptr<CrumplePileup>> plain_cars(const FleetScene& scene, Simd simd) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({.sleeping = false}, {1, simd}));
    auto plain = std::make_unique<CrumplePileup>(std::move(world));
    CRUMPLE_TRY(plain->world.spawn("Floor", scenes::floor()));
    for (const auto& [pose, speed, input] : scene.starts) {
        const Components car{.transform = Transform3D{pose.position, pose.rotation}, .vehicle = Vehicle{}};
        CRUMPLE_TRY_ASSIGN(const Entity entity, plain->world.spawn("", car));
        CRUMPLE_TRY(plain->world.set_velocity(entity, pose.rotation * Vec3{0, 0, speed}));
        plain->cars.push_back(entity);
        plain->inputs.push_back(input);
    }
    return plain;
}

/// Returns how many cars the others have stopped or slowed to less than half their first speed.
Result<std::size_t> crash(std::string_view system, Contender& contender, const FleetScene& scene, Timings& timings) {
    bool stepped = true;
    timings.add([&] {
        for (int step = 0; step < steps; ++step) {
            stepped &= contender.step();
        }
    });
    std::size_t crashed = 0;
    for (std::size_t car = 0; car < count; ++car) {
        crashed += length(contender.status(car).velocity) < scene.start(car).speed / 2 ? 1 : 0;
    }
    if (!stepped || crashed < count * 9 / 10) {
        return fail(ErrorCode::range, system, "{}", stepped ? "too few cars crashed" : "a step failed");
    }
    return crashed;
}

} // namespace

Status pileup(Simd simd, Report& report) {
    constexpr float half = 200; // m
    const FleetScene scene{
        .ground{{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}, {0, 1, 2, 0, 2, 3}},
        .starts = scenes::pileup_starts(count)};
    std::array<Timings, 4> timings;
    std::string note;
    for (int run = 0; run < runs; ++run) {
        CRUMPLE_TRY_ASSIGN(World world, World::create({.sleeping = false}, {1, simd}));
        CrumplePileup ours(std::move(world));
        CRUMPLE_TRY_ASSIGN(ours.cars, scenes::spawn_pileup(ours.world, count));
        std::ranges::transform(scene.starts, std::back_inserter(ours.inputs), &scenes::Start::input);
        CRUMPLE_TRY_ASSIGN(const std::size_t in_crumple, crash("crumple", ours, scene, timings[0]));
        CRUMPLE_TRY_ASSIGN(const std::size_t in_jolt, crash("jolt", *jolt_fleet(scene, 1), scene, timings[1]));
        CRUMPLE_TRY_ASSIGN(const std::size_t in_bullet, crash("bullet", *bullet_fleet(scene), scene, timings[2]));

        CRUMPLE_TRY_ASSIGN(const auto plain, plain_cars(scene, simd));
        CRUMPLE_TRY(crash("plain", *plain, scene, timings[3]));

        std::size_t dents = 0;
        std::size_t parts = 0;
        for (const Entity car : ours.cars) {
            const DamageState damage = *ours.world.damage(car);
            dents += damage.impacts.size();
            parts += damage.parts_detached;
        }
        if (dents < count || parts == 0) {
            return fail(ErrorCode::range, "crumple", "the cars took {} dents and lost {} parts", dents, parts);
        }
        note = fmt::format("pileup: {} cars for {} steps. Crashed: crumple {}, jolt {}, bullet {}. Crumple's have {} "
                           "dents, and lost {} parts. They end with {} contacts, and the plain ones with {}.",
                           count, steps, in_crumple, in_jolt, in_bullet, dents, parts, ours.world.contacts().size(),
                           plain->world.contacts().size());
    }
    for (std::size_t i = 0; const std::string system : {"crumple", "jolt", "bullet", "plain"}) {
        report.rows.push_back({"pileup", system, 1, "car and step", timings[i++].median() / (count * steps)});
    }
    report.notes.push_back(note);
    return {};
}

} // namespace crumple::bench
