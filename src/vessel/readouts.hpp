// What can be asked of a vessel. Nothing here changes it.
#pragma once

#include "vessel/state.hpp"

namespace crumple::vessel {

VesselInfo info(const Design& design, const State& state, const Pose& pose, Surroundings around);

/// Sails a copy of the vessel on each course until it settles, with the sails eased as far as pays.
Result<std::vector<PolarPoint>> sail_polar(const Design& design, const State& state, Surroundings around,
                                           float wind_speed, std::span<const float> angles);

} // namespace crumple::vessel
