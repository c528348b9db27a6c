// What becomes of parts and wheels once they have torn off.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Adds a throw up and away from `source`, and a tumble, to the motion of a piece whose middle is at `point`.
void throw_clear(const Simulation& sim, Index source, std::uint32_t piece, Vec3 point, float speed,
                 physics::Motion& motion);

/// `index` has a body, which for now passes through that of `source`.
void add_debris(Simulation& sim, Index index, Index source);
void forget_debris(Simulation& sim, Index index);

/// Makes a new entity that takes over one of a vehicle's wheels.
void lose_wheel(Simulation& sim, Index vehicle, std::size_t wheel);

void age_debris(Simulation& sim);

/// 1 for most things. Debris shrinks to 0 at the end of its life.
float shown_size(const Simulation& sim, Index index);

} // namespace crumple::world
