// An entity's rigid body: its own colliders and mass, with those of the parts that it carries.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Where an entity is and how it moves, whether it has a body, rides on one or has neither.
physics::Motion motion_of(const Simulation& sim, Index index);

/// With the parts that are still on. Zero for what is neither dynamic, a part nor an arcade car.
MassProperties present_mass(const Simulation& sim, Index index);

/// The velocity of the point of a body that is at `point` in the world.
Vec3 velocity_at(const Simulation& sim, Index body, Vec3 point);

/// With the parts that are still on, and with its mass where it would be had no structure moved it. `bent` takes the
/// main collider from the lattice.
physics::BodyDef assembled_def(const Simulation& sim, Index index, bool bent);
/// Tells a vehicle about its body. It leaves anything else alone.
void fit_vehicle(Simulation& sim, Index index, const physics::BodyDef& def);

/// With the parts that are still on, and as if no crash had moved any of it.
MassProperties mass_as_built(const Simulation& sim, Index index);

/// Makes the body, the vehicle, the damage model and the lattice that the record describes, all as new.
void build_body(Simulation& sim, Index index, const physics::Motion& motion);
/// Its joints have been taken off, and its parts are all attached.
void destroy_body(Simulation& sim, Index index);

/// Gives the body its present colliders and mass, after a part or the lattice has changed.
void refit_body(Simulation& sim, Index index);

/// Its swinging parts come along. It also takes an arcade car.
void move_body(Simulation& sim, Index index, const physics::Motion& motion);
/// Also sets a vehicle's wheels and gear to match.
void set_motion(Simulation& sim, Index index, const physics::Motion& motion);

} // namespace crumple::world
