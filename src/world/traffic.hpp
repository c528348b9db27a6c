// Arcade cars in a world: who takes part, and what their bumps do to the rest of it.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Makes the car that the record describes, as new.
void add_arcade_car(Simulation& sim, Index index, const physics::Motion& motion);
void remove_arcade_car(Simulation& sim, Index index);

/// Gives the traffic what the entity's record says now.
void enlist(Simulation& sim, Index index);
/// Takes an entity that is being removed out of the traffic.
void dismiss(Simulation& sim, Index index);

/// A car with a StandIn has its vehicle's wheels, for drawing.
void read_arcade_telemetry(const Simulation& sim, Index index, Telemetry& telemetry);

void step_traffic(Simulation& sim);

} // namespace crumple::world
