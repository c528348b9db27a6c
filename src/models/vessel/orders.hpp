// Applies orders to a vessel.
#pragma once

#include "models/vessel/state.hpp"

#include <crumple/events.hpp>

namespace crumple::vessel {

/// `center` is the centre of gravity. A breach appends a copy of `prototype` to `events`.
Status apply_order(const Design& design, State& state, const VesselOrder& order, const Pose& pose, Vec3 center,
                   const Event& prototype, std::vector<Event>& events);

/// Breaches the compartment nearest to a blow that the hull has taken `energy` from, if there is one. At the limit of
/// holes, the nearest hole grows instead.
void tear_open(const Design& design, State& state, Vec3 point, Vec3 direction, float energy, const Pose& pose,
               const Event& prototype, std::vector<Event>& events);

void salvage(const Design& design, State& state);

} // namespace crumple::vessel
