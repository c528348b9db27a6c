// Carrying out what a vessel is told.
#pragma once

#include "vessel/state.hpp"

#include <crumple/events.hpp>

namespace crumple::vessel {

/// `center` is the centre of gravity. A breach appends a copy of `about` to `events`.
Status obey(const Design& design, State& state, const VesselOrder& order, const Pose& pose, Vec3 center,
            const Event& about, std::vector<Event>& events);

/// Opens the compartment nearest to `at`, if the vessel has any. Once it has all the holes that it can, one grows.
void tear_open(const Design& design, State& state, Vec3 at, float area, const Pose& pose, const Event& about,
               std::vector<Event>& events);

void salvage(const Design& design, State& state);

} // namespace crumple::vessel
