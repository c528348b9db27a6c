// Puts a car together from its wheels, its parts and its chassis.
#pragma once

#include "tools/rig/rigged.hpp"
#include "tools/rig/subject.hpp"

namespace crumple::rig {

/// The survey is in the car's frame.
Result<Rig> rig_car(Survey& survey, const Subject& subject, const std::string& path, const Options& options,
                    Findings findings);

} // namespace crumple::rig
