// A body's damage model and its lattice: what a hit does to them, and how they are made good.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Gives a body the undamaged state and lattice that its record asks for. The caller refits it.
void renew_scars(Simulation& sim, Index index);

/// One hit on a body's health, dents, parts and wheels, if it has a damage model.
void harm(Simulation& sim, Index index, const damage::Strike& strike, Entity other);

/// One hit on a body's lattice, if it has one. The shapes of `others` give the dent its own. Returns whether the
/// lattice gave way. The cooldown is the caller's to keep.
bool bend(Simulation& sim, Index index, const damage::Strike& strike, std::span<const Entity> others);

/// Takes back a body's parts and wheels, before it is repaired or rebuilt.
void recall_debris(Simulation& sim, Index index);

void repair(Simulation& sim, Index index);

/// Tells the vehicle what its health does to it.
void apply_wear(Simulation& sim, Index index);

} // namespace crumple::world
