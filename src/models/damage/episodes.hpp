#pragma once

#include "core/state_fields.hpp"
#include "models/damage/contact_samples.hpp"
#include "models/damage/local_hit.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace crumple::damage {

/// One episode of contact: a body being hit from one side, over one or more steps.
struct Episode {
    std::uint32_t body = 0;
    std::array<Entity, 4> others; ///< What hit it, with the hardest first.
    float peak_impulse = 0;       ///< N s, of the largest single contact.
    float impulse = 0;
    float duration = 0;            ///< s, since that contact.
    Vec3 point_sum, direction_sum; ///< In the body's frame, weighted by impulse.
    Bounds patch;
    std::uint32_t is_closing = 0;          ///< Whether they were still approaching after this step.
    float momentum = 0, step_momentum = 0; ///< N s, the greatest of its samples' in earlier steps and in this one.
    float gain = 0, step_gain = 0; ///< N s, that the body gained from this side in earlier steps and in this one.
    std::uint32_t is_steady = 0;   ///< Its hit has been given, and the pressing goes on. `momentum` is the last step's.
    Rubbing rubbing;               ///< The largest single contact's, with the work of all.

    LocalHit to_hit(float mass) const;

    static Type table();
};

/// Adds up each collision into one hit. A solver may stop a body in one step or in three, depending on the tick rate
/// and on where in a step they met, and a wall may be one body or many. A threshold on each contact of each step would
/// make damage depend on all of that.
///
/// A press that nothing stops looks like a new collision in every step. So a hit is never harder than the speeds in it
/// can explain, and pressing that outlasts a crash gives no further hit until something comes much faster.
class Episodes {
public:
    void add(const ContactSample& sample);

    /// Ends a step. Moves the episodes that are over into `finished`, in the order of their bodies.
    void finish(float dt, std::vector<Episode>& finished);

    /// Drops a body's open episodes.
    void forget(std::uint32_t body);

    /// In the order of their bodies.
    const std::vector<Episode>& open() const { return open_; }
    void reopen(const Episode& episode);

private:
    /// Null if there is none, and the sample begins none.
    Episode* episode_for(const ContactSample& sample);

    std::vector<Episode> open_;
};

} // namespace crumple::damage
