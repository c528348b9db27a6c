// A step, and its three phases for a host that runs code between them.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Drivers, traffic, water and wheels. Returns which bodies are near each other.
const Proximity& apply_forces(Simulation& sim, vehicle::HostGround* host_ground);
Status move_bodies(Simulation& sim, const Proximity& near);
void post_step(Simulation& sim);

Status step(Simulation& sim);

} // namespace crumple::world
