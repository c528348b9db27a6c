// Scenarios: a scene, commands and assertions. docs/scenes.md gives the format.
#pragma once

#include "control/scenario_run.hpp"

namespace crumple::control {

struct Check {
    std::string step;
    bool passed = false;
    std::string detail;

    static Type table();
};

/// A failed assertion lets the scenario go on. Anything that is refused ends it, as a check that failed.
struct ScenarioReport {
    std::string file;
    bool passed = false;
    std::vector<Check> checks;

    static Type table();
};

ScenarioReport run_scenario(const std::filesystem::path& path, const ScenarioOptions& options);

/// The table of the file, for the published schema.
const Type& scenario_type();

} // namespace crumple::control
