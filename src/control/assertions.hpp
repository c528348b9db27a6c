// What a scenario can assert.
#pragma once

#include "control/trial.hpp"

namespace crumple::control {

struct AssertionKind {
    std::string_view name;
    const Type& (*fields)() = nullptr;
    Result<Verdict> (*judge)(Trial& trial, const Json& fields) = nullptr;
};

std::span<const AssertionKind> assertion_kinds();

/// An error means that the assertion itself is wrong.
Result<Verdict> judge(Trial& trial, const Json& assertion);

} // namespace crumple::control
