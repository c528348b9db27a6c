#pragma once

#include "core/state_fields.hpp"
#include "damage/pushes.hpp"
#include "damage/strike.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace crumple::damage {

/// One body being hit from one side.
struct Episode {
    std::uint32_t body = 0;
    std::array<Entity, 4> others; ///< What hit it, with the hardest first.
    float hardest = 0;            ///< N s, of one push.
    float impulse = 0;
    float duration = 0;            ///< s, since the hardest push.
    Vec3 point_sum, direction_sum; ///< In the body's frame, weighted by impulse.
    Bounds patch;
    std::uint32_t goes_on = 0; ///< Whether they were still coming together after this step.

    Strike strike(float mass) const;

    static Type table();
};

/// Adds up each collision into one hit. A solver may stop a body in one step or in three, depending on the tick rate
/// and on where in a step they met, and a wall may be one body or many. A threshold on each contact of each step would
/// make damage depend on all of that.
class Episodes {
public:
    void add(const Push& push);

    /// Ends a step. Moves the episodes that are over into `finished`, in the order of their bodies.
    void finish(float dt, std::vector<Episode>& finished);

    /// Drops whatever a body was in the middle of.
    void forget(std::uint32_t body);

    /// In the order of their bodies.
    const std::vector<Episode>& open() const { return open_; }
    void reopen(const Episode& episode);

private:
    Episode& episode_for(const Push& push);

    std::vector<Episode> open_;
};

} // namespace crumple::damage
