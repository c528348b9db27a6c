// Thrusters and foils, in water or in air.
#pragma once

#include "models/vessel/state.hpp"

namespace crumple::vessel {

/// One that is not `powered` gets nothing from its engine or its source.
void step_thruster(const ThrusterDesc& desc, ThrusterState& state, bool powered, const Surroundings& surroundings,
                   Equations& equations);

void step_foil(const SurfaceDesc& desc, FoilState& state, const Surroundings& surroundings, Equations& equations);

} // namespace crumple::vessel
