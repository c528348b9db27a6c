// Guesses wheels for a body that has none.
#pragma once

#include "rig/wheels.hpp"

namespace crumple::rig {

/// Two axles, in the wheel arches where the body has them, and otherwise where cars usually do.
std::vector<Axle> guess_wheels(const MeshShape& body);

} // namespace crumple::rig
