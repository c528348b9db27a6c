// Tells the nose of an upright vehicle from its tail. No one sign is sure, so they vote.
#pragma once

#include "tools/rig/findings.hpp"
#include "tools/rig/stance.hpp"

namespace crumple::rig {

/// Turns the survey round if its vehicle faces -Z.
void face_forward(Survey& survey, const Sighting& vehicle, Craft craft, const Options& options, Findings& findings);

} // namespace crumple::rig
