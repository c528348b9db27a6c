// A body's damage model and its lattice: what a hit does to them, and how they are made good.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Gives a body the undamaged state and lattice that its record asks for. The caller refits it.
void renew_scars(Simulation& sim, Index index);

/// One hit on a body's health, dents, parts and wheels.
void harm(Simulation& sim, Index index, const damage::Strike& strike, Entity other);

/// Whether a hit is hard enough for the body's lattice, and comes after its cooldown.
bool yields_to(const Simulation& sim, Index index, const damage::Strike& strike);
/// One such hit on the lattice. The shape of `other`, if there is one, gives the dent its own.
void bend(Simulation& sim, Index index, const damage::Strike& strike, Entity other);

/// Takes back a body's parts and wheels, before it is repaired or rebuilt.
void recall_debris(Simulation& sim, Index index);

void repair(Simulation& sim, Index index);

/// Tells the vehicle what its health does to it.
void apply_wear(Simulation& sim, Index index);

} // namespace crumple::world
