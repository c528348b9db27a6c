// What rigging made of a model, for a person to check.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crumple::rig {

enum class Basis { found, guessed, given };

struct Finding {
    std::string_view topic;
    Basis basis = Basis::guessed;
    std::string text;
    std::string_view flags; ///< Those that override it.
};

using Findings = std::vector<Finding>;

inline Basis given_or(bool is_given, Basis otherwise) { return is_given ? Basis::given : otherwise; }

} // namespace crumple::rig
