// What hits do to the health of a body and of its systems, and what that health does to a vehicle.
#pragma once

#include "damage/strike.hpp"

#include <crumple/damage.hpp>

#include <span>

namespace crumple::damage {

/// A body, as far as damage cares.
struct Target {
    const DamageDesc& desc; ///< Fitted.
    Bounds hull;
    std::span<const Vec3> wheel_anchors; ///< Axle by axle. None unless it is a vehicle.
};

DamageState undamaged(const Target& target);

/// `strike.speed` is above the threshold. The new impact is the record's last.
void take(const Target& target, const Strike& strike, std::uint64_t frame, DamageState& state);

/// rad, to the right: a bent front suspension pulls towards its own side.
float steering_pull(const Target& target, const DamageState& state);

/// What is left of something that loses the share `loss` by the time its health is gone.
inline float remaining(float health, float loss) { return 1 - loss * (1 - health); }

} // namespace crumple::damage
