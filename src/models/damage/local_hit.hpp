#pragma once

#include "core/state_fields.hpp"
#include "core/vector.hpp"
#include "physics/fields.hpp"

namespace crumple::damage {

/// s. Forces are impulses over this time, so that a threshold means the same at every tick rate.
inline constexpr float nominal_duration = 1.0f / 60;

/// How the two surfaces of a hit slid on each other.
struct Rubbing {
    float speed = 0;       ///< m/s
    float work = 0;        ///< J, of their friction.
    std::uint32_t tag = 0; ///< Of this side of the contact.
    Surface other_surface = Surface::asphalt;

    static Type table();
};

/// One whole hit on a body, in that body's frame.
struct LocalHit {
    float impulse = 0; ///< N s
    float speed = 0;   ///< The impulse over the body's mass.
    Vec3 point;
    Vec3 direction; ///< Of the push.
    Bounds patch;
    Rubbing rubbing;

    float force() const { return impulse / nominal_duration; }

    /// The fraction of the hit that reaches `box`: all of it at the patch, falling to none at a distance of `reach`.
    float share_at(const Bounds& box, float reach) const {
        // Colliders that touch can be a contact's margin apart.
        constexpr float touching = 0.03f;
        const float gap = length(max(max(box.min - patch.max, patch.min - box.max), {})) - touching;
        return gap <= 0 ? 1 : std::max(0.0f, 1 - gap / std::max(reach, 1e-6f));
    }
};

} // namespace crumple::damage
