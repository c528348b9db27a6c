// Decides which of the things in a model is the vehicle that is meant.
#pragma once

#include "tools/rig/findings.hpp"
#include "tools/rig/stance.hpp"

namespace crumple::rig {

struct Subject {
    Sighting vehicle;
    Pieces beside; ///< What else is there and is not ignored, where a wheel to repeat may lie.
};

/// Where it cannot tell, the refusal lists the choices.
Result<Subject> find_subject(const Survey& survey, const std::string& path, const Options& options, Findings& findings);

Error no_vehicle(const std::string& path, std::string_view reason);

} // namespace crumple::rig
