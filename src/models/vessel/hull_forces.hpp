// What the water and the wind do to a hull.
#pragma once

#include "models/vessel/design.hpp"
#include "models/vessel/equations.hpp"
#include "models/vessel/immersion.hpp"

namespace crumple::vessel {

/// The water that is accelerated with a hull that displaces `displaced` kg: along its axes, and about them.
Twist added_mass(const Design& design, float displaced);

/// `wet` has some volume.
void add_water_forces(const Design& design, const Immersion& wet, const MassProperties& mass,
                      const Surroundings& surroundings, Equations& equations);

void add_windage(const Design& design, const Immersion& wet, const Surroundings& surroundings, Equations& equations);

} // namespace crumple::vessel
