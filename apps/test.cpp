#include "test.hpp"

#include "control/scenario.hpp"
#include "pictures.hpp"
#include "progress.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::app {
namespace {

using control::Check;
using control::ScenarioReport;

std::string as_text(const ScenarioReport& report) {
    std::string text = report.file + '\n';
    for (const Check& check : report.checks) {
        text += fmt::format("  {}  {:<9}  {}\n", check.passed ? "ok  " : "FAIL", check.step, check.detail);
    }
    return text + fmt::format("{}: {} of {} checks held\n", report.passed ? "passed" : "FAILED",
                              std::ranges::count_if(report.checks, &Check::passed), report.checks.size());
}

} // namespace

Exit run_test(const TestOptions& options, const CommonOptions& common) {
    // Each make of GPU draws a little differently.
    const control::ScenarioOptions settings{common.execution, with_pictures({.software = true}), options.update_goldens,
                                            options.out, options.force};
    bool passed = true;
    Json reports = Json::list();
    for (const std::string& file : options.files) {
        const ScenarioReport report = [&] {
            const Progress progress("Running " + file, options.files.size(), reports.items.size());
            return run_scenario(file, settings);
        }();
        passed = passed && report.passed;
        reports.add(encoded({}, report));
        if (!common.json && print(as_text(report)) != Exit::success) {
            return Exit::failed;
        }
    }
    const Json whole = Json::object().add("passed", Json::boolean(passed)).add("scenarios", std::move(reports));
    const Exit printed = common.json ? print(to_line(whole) + '\n') : Exit::success;
    return passed ? printed : Exit::failed;
}

} // namespace crumple::app
