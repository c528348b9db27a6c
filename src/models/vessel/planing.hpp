// The pressure on the bottom of a hull that moves fast.
#pragma once

#include "models/vessel/equations.hpp"
#include "models/vessel/immersion.hpp"

namespace crumple::vessel {

/// Adds lift, slamming and friction. Returns how far the hull is from displacing, at 0, to planing, at 1.
float add_planing(const Hull& hull, const Immersion& wet, const MassProperties& body, const Surroundings& surroundings,
                  Equations& equations);

} // namespace crumple::vessel
