// What becomes of parts and wheels once they have torn off.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// One of a vehicle's wheels, as a piece of matter.
struct Wheel {
    CylinderShape shape;
    float mass = 0; ///< That of a disc with its inertia. It is part of the vehicle's.
    Vec3 center;    ///< In the chassis frame, with the suspension at rest.
};

Wheel wheel_of(const Record& vehicle, std::size_t wheel);

/// Whether an entity is a part or a wheel that has torn off.
bool is_debris(const Simulation& sim, Index index);

/// Adds a throw up and away from `source`, and a tumble, to the motion of a piece whose middle is at `point`.
void throw_clear(const Simulation& sim, Index source, std::uint32_t piece, Vec3 point, float speed,
                 physics::Motion& motion);

/// `index` has a body, which passes through that of `source` until it has first come clear of it.
void add_debris(Simulation& sim, Index index, Index source);
void forget_debris(Simulation& sim, Index index);

/// A wheel's record, with the picture and the filter that it has once it has torn off. `vehicle` may be gone.
RecordPtr as_lost_wheel(const Simulation& sim, const Record& plain, Entity vehicle, std::uint32_t wheel);

/// Makes a new entity that takes over one of a vehicle's wheels.
void lose_wheel(Simulation& sim, Index vehicle, std::size_t wheel);

void expire(Simulation& sim, Debris debris);
void age_debris(Simulation& sim);

/// 1 for most things. Debris shrinks to 0 at the end of its life.
float shown_size(const Simulation& sim, Index index);

} // namespace crumple::world
