// Read-only queries of a vessel.
#pragma once

#include "models/vessel/state.hpp"

namespace crumple::vessel {

VesselInfo info(const Design& design, const State& state, const Pose& pose, Surroundings surroundings);

/// Sails a copy of the vessel on each course until it settles, and keeps the fastest trim of the sails.
Result<std::vector<PolarPoint>> sail_polar(const Design& design, const State& state, Surroundings surroundings,
                                           float wind_speed, std::span<const float> angles);

} // namespace crumple::vessel
