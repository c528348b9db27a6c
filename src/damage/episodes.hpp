#pragma once

#include "core/hash.hpp"
#include "damage/strike.hpp"

#include <cstdint>
#include <vector>

namespace crumple::damage {

/// One body being hit by another.
struct Episode {
    std::uint32_t body = 0, other = 0;
    float impulse = 0;
    float duration = 0;
    Vec3 point_sum, direction_sum; ///< In the body's frame, weighted by impulse.
    Bounds patch;
    std::uint32_t goes_on = 0; ///< Whether the two were still coming together after this step.

    Strike strike(float mass) const;
};

/// Adds up the steps of each collision into one hit. A solver may stop a body in one step or in three, depending on the
/// tick rate and on where in a step they met, and a threshold on each step would make damage depend on both.
class Episodes {
public:
    void add(std::uint32_t body, std::uint32_t other, float impulse, Vec3 point, Vec3 direction, const Bounds& patch,
             bool closing);

    /// Ends a step. Moves the episodes that are over into `finished`, in the order of their bodies.
    void finish(float dt, std::vector<Episode>& finished);

    /// Drops whatever a body was in the middle of.
    void forget(std::uint32_t body);

    void hash(Hasher& hasher) const { hasher.add_all(open_); }

private:
    std::vector<Episode> open_;
};

} // namespace crumple::damage
