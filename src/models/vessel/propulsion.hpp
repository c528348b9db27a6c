// Thrusters and foils, in water or in air.
#pragma once

#include "models/vessel/state.hpp"

namespace crumple::vessel {

/// `axis` is the way that it is steered. One that is not `powered` gets nothing from its engine or its source.
void step_thruster(const ThrusterDesc& desc, Vec3 axis, ThrusterState& state, bool powered,
                   const Surroundings& surroundings, Equations& equations);

void step_foil(const SurfaceDesc& desc, FoilState& state, const Surroundings& surroundings, Equations& equations);

} // namespace crumple::vessel
