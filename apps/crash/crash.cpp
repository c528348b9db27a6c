#include "crash.hpp"

#include "apps/choice.hpp"
#include "apps/outputs.hpp"
#include "apps/progress.hpp"
#include "apps/rigging/bare_model.hpp"
#include "core/error.hpp"
#include "io/path_text.hpp"
#include "page.hpp"
#include "results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace crumple::app {
namespace {

namespace fs = std::filesystem;

constexpr float min_kmh = 1, max_kmh = 400, max_roof_kmh = 3;
constexpr float min_mass = 100, max_mass = 60'000; // kg

// In the order of its enumeration.
constexpr std::array<std::string_view, 3> deform_kinds{"dents", "lattice", "structure"};

Status check_range(std::string_view flag, float value, float least, float most) {
    if (std::isnan(value) || value < least || value > most) {
        return fail(ErrorCode::range, flag, "is {}, and has to be from {} to {}", value, least, most);
    }
    return {};
}

/// All but the car.
Result<CrashPlan> read_plan(const CrashOptions& options) {
    CRUMPLE_TRY(check_range("--kmh", options.kmh.value_or(min_kmh), min_kmh, max_kmh));
    CRUMPLE_TRY(check_range("--mass", options.mass.value_or(min_mass), min_mass, max_mass));
    CRUMPLE_TRY(read_rig_flags(options.rig));
    CRUMPLE_TRY(options.model ? Status() : check_no_rig_flags(options.rig));
    if (options.out.empty()) {
        return fail(ErrorCode::range, "--out", "is empty; name a folder, or '.' for this one");
    }
    std::array<std::string_view, procedures.size()> obstacles;
    std::ranges::transform(procedures, obstacles.begin(), &Procedure::name);
    CrashPlan plan;
    CRUMPLE_TRY_ASSIGN(plan.obstacle, within("--against", chosen_by<Obstacle>(options.against, obstacles)));
    CRUMPLE_TRY_ASSIGN(plan.deform, within("--deform", chosen_by<DeformKind>(options.deform, deform_kinds)));
    const float kmh = options.kmh.value_or(procedure_of(plan.obstacle).kmh);
    plan.speed = kmh / 3.6f;
    if (plan.obstacle == Obstacle::roof && plan.deform != DeformKind::structure) {
        return fail(ErrorCode::range, "--deform",
                    "has to be 'structure' for the roof test, which measures its strength");
    }
    if (plan.obstacle == Obstacle::roof && kmh > max_roof_kmh) {
        return fail(ErrorCode::range, "--kmh", "is {}, and the roof test is a slow push of at most {}", kmh,
                    max_roof_kmh);
    }
    return plan;
}

Result<rig::Assembly> load_car(const CrashOptions& options) {
    if (!options.model) {
        return options.mass ? with_mass(sedan_with_roof(), *options.mass) : sedan_with_roof();
    }
    CRUMPLE_TRY_ASSIGN(rig::Options overrides, read_rig_flags(options.rig));
    overrides.mass = options.mass;
    CRUMPLE_TRY_ASSIGN(rig::Assembly car, rig_bare_model(*options.model, overrides));
    if (car.body.vessel) {
        return fail(ErrorCode::model, "",
                    "'{}' is taken for a boat, and a crash test needs a car; steer it with 'crumple play', or give it "
                    "wheels with --as car",
                    *options.model);
    }
    return car;
}

Result<Exit> crash(CrashPlan plan, const CrashOptions& options, const CommonOptions& common) {
    const Outputs outputs("crash", options.force);
    CRUMPLE_TRY_ASSIGN(plan.car, load_car(options));
    CRUMPLE_TRY(check_results(to_path(options.out), {.pictures = !options.no_pictures,
                                                     .animation = !options.no_animation,
                                                     .pulse = plan.deform == DeformKind::structure}));

    std::optional<Progress> progress("Crashing");
    CRUMPLE_TRY_ASSIGN(Course course, set_up_course(plan, common.execution));
    CRUMPLE_TRY_ASSIGN(const CrashRun run, run_course(course, plan));
    CRUMPLE_TRY_ASSIGN(const Wreck wreck, gather_wreck(course, run));
    CRUMPLE_TRY_ASSIGN(const CrashReport report, make_report(course, plan, run, wreck));
    progress.reset();

    // The results so far are kept and reported, even if the pictures fail.
    const Result<CrashPictures> drawn =
        options.no_pictures ? CrashPictures() : take_pictures(course, plan, run, !options.no_animation);
    const CrashPictures pictures = drawn ? *drawn : CrashPictures();

    progress.emplace("Saving");
    CRUMPLE_TRY_ASSIGN(const Recorder recorder, record_crash(course, run, !options.no_animation));
    const ModelCredits subject{options.model ? to_utf8(to_path(*options.model).filename()) : "The built-in sedan",
                               wreck.model.copyright};
    CRUMPLE_TRY_ASSIGN(
        const std::string listing,
        save_results(to_path(options.out), {.pictures = pictures,
                                            .page = as_html(subject, plan, run, report, pictures),
                                            .report = as_json(report),
                                            .pulse = plan.deform == DeformKind::structure ? as_csv(run.pulse) : "",
                                            .wreck = wreck.model,
                                            .recorder = recorder,
                                            .is_animated = !options.no_animation}));
    progress.reset();
    if (recorder.samples() < run.snapshots.size()) {
        fmt::print(stderr, "crumple: warning: animation.glb and telemetry.csv end at {:.2f} s, where they were full\n",
                   recorder.duration());
    }

    const Exit printed = print(common.json ? as_json(report) : as_text(report) + '\n' + listing);
    if (!drawn) {
        return fail(drawn.error().code, "", "no pictures: {}. To do without them, add --no-pictures",
                    drawn.error().message);
    }
    return printed;
}

} // namespace

Exit run_crash(const CrashOptions& options, const CommonOptions& common) {
    const Result<CrashPlan> plan = read_plan(options);
    if (!plan) {
        return wrong_call(plan.error());
    }
    const Result<Exit> done = crash(*plan, options, common);
    return done ? *done : failure(done.error());
}

} // namespace crumple::app
