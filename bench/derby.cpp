#include "derby.hpp"

#include "core/error.hpp"
#include "fleet.hpp"
#include "scenes/derby.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>

namespace crumple::bench {
namespace {

/// The cars of a scene, and their drivers if it has any.
struct Field {
    std::vector<Entity> cars;
    std::optional<scenes::Derby> drivers;
};

struct Contest {
    std::string name;
    int steps = 0;
    std::function<Result<Field>(World&)> spawn;
};

/// One run from a new world.
struct Run {
    std::vector<double> steps, meshes; ///< In ns, for each frame.
    std::map<EventKind, std::size_t> events;
    std::size_t cars = 0;
    float mean_crush = 0; ///< m
    std::uint64_t hash = 0;
};

Result<Run> run_once(const Contest& contest, const Execution& execution, const DrawOptions& drawing) {
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, execution));
    CRUMPLE_TRY_ASSIGN(Field field, contest.spawn(world));
    Run run{.cars = field.cars.size()};
    for (int step = 0; step < contest.steps; ++step) {
        if (field.drivers) {
            CRUMPLE_TRY(field.drivers->drive(world));
        }
        Status status;
        run.steps.push_back(time_of([&] { status = world.step(); }));
        CRUMPLE_TRY(status);
        run.meshes.push_back(time_of([&] { world.drawables(drawing); }));
        for (const Event& event : world.events()) {
            ++run.events[event.kind];
        }
    }
    for (const Entity car : field.cars) {
        CRUMPLE_TRY_ASSIGN(const StructureState structure, world.structure(car));
        run.mean_crush += structure.crush / static_cast<float>(run.cars);
    }
    run.hash = world.hash();
    return run;
}

/// Runs repeat to the bit, so a frame's least time is its own cost, and the rest is the machine's noise.
Result<Run> least_of(int runs, const Contest& contest, const Execution& execution, const DrawOptions& drawing = {}) {
    CRUMPLE_TRY_ASSIGN(Run least, run_once(contest, execution, drawing));
    for (int i = 1; i < runs; ++i) {
        CRUMPLE_TRY_ASSIGN(const Run run, run_once(contest, execution, drawing));
        if (run.hash != least.hash) {
            return fail(ErrorCode::range, "crumple", "two runs ended differently");
        }
        std::ranges::transform(least.steps, run.steps, least.steps.begin(), std::ranges::min);
        std::ranges::transform(least.meshes, run.meshes, least.meshes.begin(), std::ranges::min);
    }
    return least;
}

std::string summary_of(std::vector<double> times) {
    const auto frame = std::ranges::max_element(times) - times.begin() + 1;
    std::ranges::sort(times);
    return fmt::format(
        "{:.2f} ms in the median, {:.2f} in the mean and {:.2f} in frame {}, the worst", times[times.size() / 2] / 1e6,
        std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()) / 1e6, times.back() / 1e6, frame);
}

/// The times mean nothing unless the cars really crashed.
Status report_damage(const Contest& contest, Run& run, Report& report) {
    constexpr float least_crush = 0.1f; // m
    report.notes.push_back(fmt::format(
        "{}: {} cars for {} steps, with {} hits, {} wakings, {} dents, {} lost parts, {} lost wheels and {} cars torn "
        "in two. The mean crush is {:.2f} m.",
        contest.name, run.cars, contest.steps, run.events[EventKind::vehicle_impact],
        run.events[EventKind::structure_woke], run.events[EventKind::body_deformed],
        run.events[EventKind::part_detached], run.events[EventKind::wheel_detached], run.events[EventKind::body_torn],
        run.mean_crush));
    if (run.events[EventKind::vehicle_impact] < run.cars || run.events[EventKind::structure_woke] == 0 ||
        run.mean_crush < least_crush) {
        return fail(ErrorCode::range, "crumple", "the cars did not really crash");
    }
    return {};
}

Status hold(const Contest& contest, const Setup& setup, Report& report) {
    std::optional<std::uint64_t> hash;
    for (const std::uint32_t threads : {1U, 2U}) {
        if (setup.runs("crumple", threads)) {
            CRUMPLE_TRY_ASSIGN(Run run, least_of(setup.is_alone() ? 1 : 3, contest, {threads, setup.simd}));
            if (!hash) {
                CRUMPLE_TRY(report_damage(contest, run, report));
            } else if (run.hash != *hash) {
                return fail(ErrorCode::range, "crumple", "it ended differently on two threads");
            }
            hash = run.hash;
            report.rows.push_back({contest.name, "crumple", threads, "worst step", std::ranges::max(run.steps)});
            report.rows.push_back({contest.name, "meshes", threads, "worst update", std::ranges::max(run.meshes)});
            report.notes.push_back(fmt::format("{}, {}: a step takes {}. The meshes take {}.", contest.name,
                                               threads == 1 ? "one thread" : "two threads", summary_of(run.steps),
                                               summary_of(run.meshes)));
        }
        if (threads == 1 && setup.runs("budgeted", threads)) {
            constexpr DrawOptions budget{.max_vertices = 50'000};
            CRUMPLE_TRY_ASSIGN(const Run run, least_of(3, contest, {threads, setup.simd}, budget));
            report.rows.push_back({contest.name, "budgeted", threads, "worst update", std::ranges::max(run.meshes)});
            report.notes.push_back(fmt::format("{}, with max_vertices at {}: the meshes take {}.", contest.name,
                                               budget.max_vertices, summary_of(run.meshes)));
        }
        if (setup.runs("jolt", threads)) {
            CRUMPLE_TRY_ASSIGN(const Row jolt, yardstick(contest.name, threads));
            report.rows.push_back(jolt);
        }
    }
    return {};
}

} // namespace

Status derby(const std::filesystem::path& data, const Setup& setup, Report& report) {
    CRUMPLE_TRY_ASSIGN(const std::vector<rig::Assembly> models, scenes::derby_models(data));
    const auto spawn = [&](World& world) -> Result<Field> {
        CRUMPLE_TRY_ASSIGN(const scenes::Derby drivers, scenes::Derby::spawn(world, models));
        return Field{drivers.cars(), drivers};
    };
    return hold({"derby", 3600, spawn}, setup, report);
}

Status derby_100(const Setup& setup, Report& report) {
    const auto spawn = [](World& world) -> Result<Field> {
        CRUMPLE_TRY_ASSIGN(const std::vector<Entity> cars, scenes::spawn_pileup(world, 100));
        for (const Entity car : cars) {
            CRUMPLE_TRY(world.set(car, {.soft_body = SoftBody{}}));
        }
        return Field{cars};
    };
    return hold({"derby-100", 300, spawn}, setup, report);
}

} // namespace crumple::bench
