#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Reports the bodies that this step has stopped, and stops the arcade cars that have left the world.
void report_strays(Simulation& sim);

} // namespace crumple::world
