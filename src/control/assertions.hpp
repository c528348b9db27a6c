// The assertions that a scenario can make.
#pragma once

#include "control/scenario_run.hpp"

namespace crumple::control {

struct AssertionKind {
    std::string_view name;
    const Type& (*fields)() = nullptr;
    Result<CheckResult> (*evaluate)(ScenarioRun& scenario_run, const Json& fields) = nullptr;
};

std::span<const AssertionKind> assertion_kinds();

/// An error means that the assertion itself is wrong.
Result<CheckResult> evaluate(ScenarioRun& scenario_run, const Json& assertion);

} // namespace crumple::control
