// Compares a picture of the world with one that a person has looked at and kept.
#pragma once

#include "control/scenario_run.hpp"

namespace crumple::control {

struct Golden {
    std::string path;
    CaptureOptions picture;
    std::uint32_t threshold = 12;
    float tolerance = 0.002f;

    static Type table();
};

Result<CheckResult> check_golden(ScenarioRun& scenario_run, const Golden& golden);

} // namespace crumple::control
