// Which part of a contact's impulse is collision, and which is weight or steady pushing.
#pragma once

#include "models/damage/local_hit.hpp"

#include <crumple/entity.hpp>

#include <cstdint>
#include <span>

namespace crumple::damage {

/// What one contact did to one body in one step, in that body's frame.
struct ContactSample {
    std::uint32_t body = 0;
    std::uint32_t order = 0; ///< Among the contacts of this step.
    Entity other;
    Vec3 point, direction;
    Bounds patch;
    float load = 0;           ///< N s, as solved, less the body's own weight.
    float speed_change = 0;   ///< m/s: of the two bodies' approach or of this body itself, whichever is greater.
    bool closing = false;     ///< The two are still approaching.
    float approach_speed = 0; ///< m/s, before the step.
    float speed_gain = 0;     ///< m/s that this body gained along `direction`, from all causes.
    Rubbing rubbing;

    // Set by `separate_impacts`.
    float impulse = 0;       ///< N s: the part of `load` that is collision.
    float momentum = 0;      ///< N s: the body's mass times the speed of the collision that this is part of.
    float momentum_gain = 0; ///< N s
};

/// Sets `impulse` in all the contacts of one body. A steady load changes no speed, so a contact counts for at most the
/// body's mass times its change of speed. A body that is rammed against a wall does not change speed at the wall, so a
/// contact also counts as far as it opposes those that do.
void separate_impacts(std::span<ContactSample> samples, float mass);

} // namespace crumple::damage
