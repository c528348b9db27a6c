// What a scenario can assert.
#pragma once

#include "control/scenario.hpp"
#include "control/session.hpp"

#include <set>

namespace crumple::control {

/// A scenario while it runs.
struct Trial {
    Session session;
    const ScenarioOptions* options = nullptr;
    std::set<std::string> updated_goldens; ///< A second use of one is compared, even while updating.
};

struct Verdict {
    bool passed = false;
    std::string detail;
};

struct AssertionKind {
    std::string_view name;
    const Type& (*fields)() = nullptr;
    Result<Verdict> (*judge)(Trial& trial, const Json& fields) = nullptr;
};

std::span<const AssertionKind> assertion_kinds();

/// An error means that the assertion itself is wrong.
Result<Verdict> judge(Trial& trial, const Json& assertion);

} // namespace crumple::control
