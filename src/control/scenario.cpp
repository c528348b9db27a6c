#include "control/scenario.hpp"

#include "control/assertions.hpp"
#include "control/command.hpp"
#include "control/document.hpp"
#include "control/scalars.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::control {
namespace {

constexpr Format scenario_format{"crumple.scenario", 1};

struct ScenarioFile {
    Header header;
    Json scene;
    std::vector<Json> steps;

    static Type table() {
        using T = ScenarioFile;
        return record<T>("Scenario", fields_of<&T::header>(),
                         field<&T::scene>("scene", "A scene file, or what one holds."),
                         field<&T::steps>("steps", "Commands and assertions, in order.").required());
    }
};

Status run_step(ScenarioRun& scenario_run, const Json& step, const std::string& path,
                std::vector<ScenarioCheck>& checks) {
    if (step.find("kind") == nullptr) {
        CRUMPLE_TRY_ASSIGN(const Call call, decoded<Call>({}, step));
        CRUMPLE_TRY(run(scenario_run.session, call));
        return {};
    }
    CRUMPLE_TRY_ASSIGN(CheckResult outcome, evaluate(scenario_run, step));
    checks.push_back({path, outcome.passed, std::move(outcome.detail)});
    return {};
}

Status run_file(const std::filesystem::path& path, const ScenarioOptions& options, std::vector<ScenarioCheck>& checks) {
    CRUMPLE_TRY_ASSIGN(const Json json, read_document(path));
    CRUMPLE_TRY_ASSIGN(const ScenarioFile file, decoded_document<ScenarioFile>({}, json, scenario_format));
    CRUMPLE_TRY_ASSIGN(World world, World::create({}, options.execution));
    ScenarioRun scenario_run{Session(world, options.control), &options};
    scenario_run.session.options.keep_log = true;
    scenario_run.session.force = options.force;
    scenario_run.session.folder = plain_folder(path.parent_path());
    scenario_run.session.inputs.insert(path);
    if (file.scene.kind == Json::Kind::text) {
        scenario_run.session.inputs.emplace(name_in_world(scenario_run.session.folder, file.scene.text));
    }

    if (!file.scene.is_null()) {
        const Json params = Json::object().add(file.scene.kind == Json::Kind::text ? "path" : "scene", file.scene);
        if (const Result<Json> loaded = run(scenario_run.session, {"space3d.load", params}); !loaded) {
            return file.scene.is_object() ? loaded.error() : about("scene", loaded.error());
        }
    }
    for (std::size_t i = 0; i < file.steps.size(); ++i) {
        const std::string step = fmt::format("steps[{}]", i);
        CRUMPLE_TRY(within(step, run_step(scenario_run, file.steps[i], step, checks)));
    }
    return {};
}

} // namespace

const Type& scenario_type() { return type_of<ScenarioFile>(); }

} // namespace crumple::control

namespace crumple {

ScenarioReport run_scenario(const std::filesystem::path& path, const ScenarioOptions& options) {
    ScenarioReport report{to_utf8(path)};
    if (const Status status = control::run_file(path, options, report.checks); !status) {
        const Error& error = status.error();
        report.checks.push_back({error.path, false, to_string({error.code, "", error.message})});
    }
    report.passed = std::ranges::all_of(report.checks, &ScenarioCheck::passed);
    return report;
}

} // namespace crumple
