// Scenarios: a scene, commands and assertions. docs/scenes.md gives the format.
#pragma once

#include "control/scenario_run.hpp"

namespace crumple::control {

/// The table of the file, for the published schema.
const Type& scenario_type();

} // namespace crumple::control
