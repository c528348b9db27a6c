// Water that moves into, out of and within a vessel.
#pragma once

#include "models/vessel/hydrostatics.hpp"

namespace crumple::vessel {

/// Returns whether any water moved.
bool pump_tanks(const Design& design, State& state, float dt);

/// Lets water through the holes and the doors, and notes which compartments are flooded. Returns whether any
/// moved.
bool flood(const Design& design, State& state, std::span<const Pool> pools, const Pose& pose,
           const Surroundings& surroundings, float dt);

/// `tilt` is the X of the normal that water at rest would have, given gravity and the vessel's acceleration.
void slosh(const Design& design, State& state, float tilt, float gravity, float dt);

/// Torricelli's law, in m³/s. It has the sign of `head`.
float discharge(float area, float head, float gravity);

} // namespace crumple::vessel
