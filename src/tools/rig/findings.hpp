// What rigging made of a model, for a person to check.
#pragma once

#include <crumple/rig.hpp>

namespace crumple::rig {

using Findings = std::vector<Finding>;

inline Basis given_or(bool is_given, Basis otherwise) { return is_given ? Basis::given : otherwise; }

} // namespace crumple::rig
