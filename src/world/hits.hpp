#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Turns the contacts that the step has just solved into hits, and gives those to the bodies that can be damaged.
void take_hits(Simulation& sim);

} // namespace crumple::world
