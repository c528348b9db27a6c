// Which part of a contact's impulse is collision, and which is weight or steady pushing.
#pragma once

#include "core/vector.hpp"

#include <crumple/entity.hpp>

#include <cstdint>
#include <span>

namespace crumple::damage {

/// What one contact did to one body in one step, in that body's frame.
struct Push {
    std::uint32_t body = 0;
    std::uint32_t order = 0; ///< Among the pushes of this step.
    Entity other;
    Vec3 point, direction;
    Bounds patch;
    float load = 0;         ///< N s, as solved, less the body's own weight.
    float speed_change = 0; ///< m/s: of the two bodies' approach or of this body itself, whichever is greater.
    bool closing = false;   ///< The two are still coming together.
    float impulse = 0;      ///< N s: the part of `load` that is collision.
};

/// Sets `impulse` in all the pushes on one body. A load, however heavy, changes no speed, so a push counts for no more
/// than the body's mass times the change of speed that came with it. A body that is rammed against a wall has no change
/// of speed at the wall, so a push also counts as far as it resists those that do.
void find_collisions(std::span<Push> pushes, float mass);

} // namespace crumple::damage
