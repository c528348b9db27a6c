#include "command.hpp"

#include "apps/outputs.hpp"
#include "apps/progress.hpp"
#include "bare_model.hpp"
#include "core/error.hpp"
#include "decomposition.hpp"
#include "io/file.hpp"
#include "io/interruption.hpp"
#include "io/path_text.hpp"
#include "picture.hpp"
#include "report.hpp"

#include <crumple/scene.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace crumple::app {
namespace {

namespace fs = std::filesystem;

/// `car.scene.json` has `car.rig.png` and `car.rig.glb` beside it, which no texture or model is likely to be called.
Result<RigFiles> name_files(const RigOptions& options) {
    std::string model = to_utf8(to_path(options.model).stem());
    std::ranges::replace(model, ':', '-');
    const fs::path scene = to_path(options.out.value_or(model + ".scene.json"));
    if (std::error_code absent; !scene.has_filename() || fs::is_directory(scene, absent)) {
        return fail(ErrorCode::range, "--out", "has to name a file, such as '{}'", to_utf8(scene / "car.scene.json"));
    }
    const fs::path copy = model_beside(scene);
    const fs::path stem = fs::path(copy).replace_extension().replace_extension();
    RigFiles files{to_utf8(scene), to_utf8(stem) + ".rig.png", to_utf8(copy)};
    if (std::error_code absent; fs::equivalent(scene, to_path(options.model), absent)) {
        return fail(ErrorCode::range, "--out", "is the model itself; name another file, such as '{}.scene.json'",
                    to_utf8(stem));
    }
    return files;
}

/// Each file is written atomically. Checking them all first avoids failing after some have been replaced.
Status check_results(const RigFiles& files) {
    for (const std::string& path : {files.scene, files.picture, files.split}) {
        CRUMPLE_TRY(path.empty() ? Status() : check_writable(to_path(path)));
    }
    return {};
}

Status refine_collider(rig::Rig& rig, std::uint32_t max_pieces) {
    CRUMPLE_TRY_ASSIGN(const std::vector<ConvexShape> pieces, decompose(rig.bodywork, max_pieces));
    std::erase_if(rig.findings, [](const rig::Finding& finding) { return finding.topic == "Collider"; });
    rig.findings.push_back({"Collider", rig::Basis::given, fmt::format("{} convex pieces", pieces.size()), "--pieces"});
    return collide_as(rig.vehicle, pieces);
}

std::string description_of(const RigOptions& options) {
    std::string call = "crumple rig " + to_utf8(to_path(options.model).filename());
    for (const auto& [flag, value] : options.rig) {
        call += fmt::format(" {} {}", flag, value);
    }
    return fmt::format("Made by '{}{}'. Fields that are left out have their defaults.", call,
                       options.decompose ? " --decompose" : "");
}

Result<Image> draw(World& world, const rig::Assembly& vehicle) {
    const Progress progress("Drawing");
    CRUMPLE_TRY(world.step(1)); // Until then, the wheels hang on unloaded springs.
    return draw_rig(world, vehicle);
}

Result<Exit> rig_and_save(const RigOptions& options, const rig::Options& overrides, RigFiles files,
                          const CommonOptions& common) {
    const Outputs outputs("rig", options.force);
    CRUMPLE_TRY_ASSIGN(rig::Rig rig, load_rig(options.model, overrides));
    files.split = rig.vehicle.split ? files.split : "";
    files.picture = options.no_pictures ? "" : files.picture;
    CRUMPLE_TRY(check_results(files));
    CRUMPLE_TRY(options.decompose ? refine_collider(rig, options.pieces) : Status());

    // Loading the scene validates it, and makes the picture show what the user will get.
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, common.execution));
    CRUMPLE_TRY(load_scene(world, rig.vehicle));
    const Result<Image> picture = options.no_pictures ? Image() : draw(world, rig.vehicle);
    files.picture = picture ? files.picture : "";

    const Uninterrupted until_all_are_written;
    CRUMPLE_TRY(save_scene(rig.vehicle, to_path(files.scene), description_of(options)));
    CRUMPLE_TRY(files.picture.empty() ? Status() : save_png(*picture, to_path(files.picture)));
    const Exit printed = print(common.json ? as_json(rig, files) : as_text(rig, files));
    if (!picture) {
        return fail(picture.error().code, "", "no picture: {}. To do without it, add --no-pictures",
                    picture.error().message);
    }
    return printed;
}

} // namespace

Exit run_rig(const RigOptions& options, const CommonOptions& common) {
    const Result<rig::Options> overrides = read_rig_flags(options.rig);
    const Result<RigFiles> files = name_files(options);
    if (!overrides || !files) {
        return wrong_call(overrides ? files.error() : overrides.error());
    }
    const Result<Exit> done = rig_and_save(options, *overrides, *files, common);
    return done ? *done : failure(done.error());
}

} // namespace crumple::app
