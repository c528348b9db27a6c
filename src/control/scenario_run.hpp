#pragma once

#include "control/session.hpp"

#include <set>

namespace crumple::control {

struct ScenarioOptions {
    Execution execution;
    ControlOptions control;
    bool update_goldens = false;
    std::filesystem::path out; ///< Where a picture that does not match goes, with its difference.
    bool force = false;        ///< Any file may be replaced.
};

/// A scenario while it runs.
struct ScenarioRun {
    Session session;
    const ScenarioOptions* options = nullptr;
    std::set<std::string> updated_goldens; ///< A second use of one is compared, even while updating.
};

struct CheckResult {
    bool passed = false;
    std::string detail;
};

} // namespace crumple::control
