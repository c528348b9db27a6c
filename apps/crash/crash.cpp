#include "crash.hpp"

#include "apps/progress.hpp"
#include "apps/rigging/bare_model.hpp"
#include "core/error.hpp"
#include "core/file.hpp"
#include "core/interruption.hpp"
#include "core/names.hpp"
#include "pictures.hpp"
#include "report.hpp"
#include "scenes/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace crumple::app {
namespace {

namespace fs = std::filesystem;

constexpr float least_kmh = 1, most_kmh = 400;
constexpr float least_mass = 100, most_mass = 60'000; // kg

// In the order of their enumerations.
constexpr std::array<std::string_view, 4> obstacles{"wall", "offset", "pole", "car"};
constexpr std::array<std::string_view, 3> deform_kinds{"dents", "lattice", "structure"};

template <class Enum>
Result<Enum> choose(std::string_view flag, std::string_view name, std::span<const std::string_view> names) {
    const auto found = std::ranges::find_if(names, [&](std::string_view each) { return same_name(each, name); });
    if (found == names.end()) {
        return fail(ErrorCode::range, flag, "cannot be '{}': {}", name, suggest(name, names));
    }
    return static_cast<Enum>(found - names.begin());
}

Status check_range(std::string_view flag, float value, float least, float most) {
    if (std::isnan(value) || value < least || value > most) {
        return fail(ErrorCode::range, flag, "is {}, and has to be from {} to {}", value, least, most);
    }
    return {};
}

/// All but the car.
Result<CrashPlan> read_plan(const CrashOptions& options) {
    CRUMPLE_TRY(check_range("--kmh", options.kmh, least_kmh, most_kmh));
    CRUMPLE_TRY(check_range("--mass", options.mass.value_or(least_mass), least_mass, most_mass));
    CRUMPLE_TRY(read_rig_flags(options.rig));
    CRUMPLE_TRY(options.model ? Status() : check_no_rig_flags(options.rig));
    if (options.out.empty()) {
        return fail(ErrorCode::range, "--out", "is empty; name a folder, or '.' for this one");
    }
    CrashPlan plan{.speed = options.kmh / 3.6f};
    CRUMPLE_TRY_ASSIGN(plan.obstacle, choose<Obstacle>("--against", options.against, obstacles));
    CRUMPLE_TRY_ASSIGN(plan.deform, choose<DeformKind>("--deform", options.deform, deform_kinds));
    return plan;
}

Result<rig::Assembly> load_car(const CrashOptions& options) {
    if (!options.model) {
        return options.mass ? with_mass(scenes::sedan_with_parts(), *options.mass) : scenes::sedan_with_parts();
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

struct Files {
    explicit Files(const fs::path& folder)
        : before(folder / "before.png"), after(folder / "after.png"), wreck(folder / "wreck.glb"),
          report(folder / "report.json"), pulse(folder / "pulse.csv") {}
    fs::path before, after, wreck, report, pulse;
};

/// Each file is written whole or not at all. This finds what would stop one after others had been replaced.
Status check_replaceable(const Files& files) {
    for (const fs::path& path : {files.before, files.after, files.wreck, files.report, files.pulse}) {
        if (std::error_code absent; fs::exists(path, absent) && !fs::is_regular_file(path, absent)) {
            return fail(ErrorCode::file, "", "cannot write '{}': it is not a regular file", path.string());
        }
    }
    return {};
}

Result<CrashPictures> draw(Course& course, const CrashPlan& plan, const CrashRun& run) {
    const Progress progress("Drawing");
    Result<CrashPictures> pictures = take_pictures(course, plan, run);
    if (!pictures) {
        return fail(pictures.error().code, "", "no pictures: {}. To do without them, add --no-pictures",
                    pictures.error().message);
    }
    return pictures;
}

Result<Exit> crash(CrashPlan plan, const CrashOptions& options, const CommonOptions& common) {
    const Files files(options.out);
    CRUMPLE_TRY(check_replaceable(files));
    CRUMPLE_TRY_ASSIGN(plan.car, load_car(options));

    std::optional<Progress> progress("Crashing");
    CRUMPLE_TRY_ASSIGN(Course course, set_up_course(plan, common.execution));
    CRUMPLE_TRY_ASSIGN(const CrashRun run, run_course(course, plan));
    CRUMPLE_TRY_ASSIGN(const Wreck wreck, gather_wreck(course, run));
    CRUMPLE_TRY_ASSIGN(const CrashReport report, make_report(course, plan, run, wreck));
    progress.reset();
    const Result<CrashPictures> pictures = options.no_pictures ? CrashPictures() : draw(course, plan, run);

    const Uninterrupted until_all_are_written;
    CRUMPLE_TRY(save_glb(wreck.model, files.wreck));
    CRUMPLE_TRY(write_file(files.report, as_json(report)));
    if (!run.pulse.empty()) {
        CRUMPLE_TRY(write_file(files.pulse, as_csv(run.pulse)));
    }

    // The results so far stand, and are told, even if the pictures fail.
    std::string text = as_text(report) + '\n';
    if (!options.no_pictures && pictures) {
        CRUMPLE_TRY(save_png(pictures->before, files.before));
        CRUMPLE_TRY(save_png(pictures->after, files.after));
        text += fmt::format("Before        {}\nAfter         {}\n", files.before.string(), files.after.string());
    }
    text += fmt::format("Wreck         {}\nReport        {}\n", files.wreck.string(), files.report.string());
    text += run.pulse.empty() ? "" : fmt::format("Pulse         {}\n", files.pulse.string());
    const Exit printed = print(common.json ? as_json(report) : text);
    CRUMPLE_TRY(pictures);
    return printed;
}

} // namespace

Exit run_crash(const CrashOptions& options, const CommonOptions& common) {
    const Result<CrashPlan> plan = read_plan(options);
    if (!plan) {
        failure(plan.error());
        return Exit::wrong_call;
    }
    const Result<Exit> done = crash(*plan, options, common);
    return done ? *done : failure(done.error());
}

} // namespace crumple::app
