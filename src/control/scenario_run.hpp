#pragma once

#include "control/session.hpp"

#include <crumple/scene.hpp>

#include <set>

namespace crumple::control {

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
