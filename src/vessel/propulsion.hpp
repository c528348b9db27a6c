// Parts that work on the water or the air around them.
#pragma once

#include "vessel/state.hpp"

namespace crumple::vessel {

/// One that is not `powered` gets nothing from its engine or its source.
void drive(const ThrusterDesc& desc, ThrusterState& state, bool powered, const Surroundings& around,
           Equations& equations);

void deflect(const SurfaceDesc& desc, FoilState& state, const Surroundings& around, Equations& equations);

} // namespace crumple::vessel
