// Puts vessels on the world's rigid bodies, and passes motion, forces and hits between the two.
#pragma once

#include "damage/strike.hpp"
#include "world/simulation.hpp"

namespace crumple::world {

/// Works out the record's design, or refuses a vessel that cannot go with its other components.
Status design_vessel(Record& record, Library& library, Hasher& hasher);

/// Null for an entity that is no vessel.
Boat* find_boat(Simulation& sim, Index index);
const Boat* find_boat(const Simulation& sim, Index index);

// The next six leave an entity that is no vessel alone.

void launch(Simulation& sim, Index index, const Pose& pose);
/// Its body is about to go. This also forgets the water in a car.
void scrap(Simulation& sim, Index index);
/// `dry` with the water that is aboard.
physics::BodyDef with_water_aboard(Simulation& sim, Index index, physics::BodyDef dry);
/// Its motion was set by hand, which is no push.
void forget_wake(Simulation& sim, Index index);
/// Opens the hull where a hit has just dented it.
void tear_hull(Simulation& sim, Index index, const damage::Strike& strike, const Impact& dent, Entity other);
/// Closes its breaches and pumps it out. This also drains a car.
void bail_out(Simulation& sim, Index index);

/// Works out what the water and the air do in this step, from the velocities that the last one left.
void float_vessels(Simulation& sim);
/// Gives the bodies that change. Wheels on a deck have to read its velocity before this.
void push_vessels(Simulation& sim);

} // namespace crumple::world
