#include "test.hpp"

#include "io/json.hpp"
#include "io/path_text.hpp"
#include "pictures.hpp"
#include "progress.hpp"

#include <crumple/scene.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace crumple::app {
namespace {

Json as_json(const ScenarioReport& report) {
    Json checks = Json::list();
    for (const ScenarioCheck& check : report.checks) {
        checks.add(Json::object()
                       .add("step", Json::string(check.step))
                       .add("passed", Json::boolean(check.passed))
                       .add("detail", Json::string(check.detail)));
    }
    return Json::object()
        .add("file", Json::string(report.file))
        .add("passed", Json::boolean(report.passed))
        .add("checks", std::move(checks));
}

std::string as_text(const ScenarioReport& report) {
    std::string text = report.file + '\n';
    for (const ScenarioCheck& check : report.checks) {
        text += fmt::format("  {}  {:<9}  {}\n", check.passed ? "ok  " : "FAIL", check.step, check.detail);
    }
    return text + fmt::format("{}: {} of {} checks held\n", report.passed ? "passed" : "FAILED",
                              std::ranges::count_if(report.checks, &ScenarioCheck::passed), report.checks.size());
}

} // namespace

Exit run_test(const TestOptions& options, const CommonOptions& common) {
    // Each make of GPU draws a little differently.
    const ScenarioOptions settings{common.execution, with_pictures({.software = true}), options.update_goldens,
                                   to_path(options.out), options.force};
    bool passed = true;
    Json reports = Json::list();
    for (const std::string& file : options.files) {
        const ScenarioReport report = [&] {
            const Progress progress("Running " + file, options.files.size(), reports.items.size());
            return run_scenario(to_path(file), settings);
        }();
        passed = passed && report.passed;
        reports.add(as_json(report));
        if (!common.json && print(as_text(report)) != Exit::success) {
            return Exit::failed;
        }
    }
    const Json whole = Json::object().add("passed", Json::boolean(passed)).add("scenarios", std::move(reports));
    const Exit printed = common.json ? print(to_line(whole) + '\n') : Exit::success;
    return passed ? printed : Exit::failed;
}

} // namespace crumple::app
