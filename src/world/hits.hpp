#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Notes what a contact did to `push.body`. `inwards` is its normal in the world, pointing into that body.
void note_push(Simulation& sim, const physics::Contact& contact, damage::Push push, Vec3 inwards, Vec3 velocity_change);
/// Adds the pushes that have been noted to their bodies' episodes.
void take_pushes(Simulation& sim);

/// Turns the contacts that the step has just solved into hits, and gives those to the bodies that can be damaged.
void take_hits(Simulation& sim);

} // namespace crumple::world
