// Bodies that have stayed in one place fall asleep. The timers are ours rather than Jolt's, so that they are plain
// state and also serve the bodies that Jolt never sees.
#pragma once

#include "physics/bodies.hpp"
#include "physics/contact_log.hpp"

namespace crumple::physics {

inline bool is_inside(const Bounds& bounds, const BodyState& body) {
    return contains(bounds, {body.pose.position, body.pose.position});
}

class Sleep {
public:
    explicit Sleep(const Bounds& bounds) : bounds_(bounds) {}

    /// Advances a body's timer after a step. Returns whether it is ready to sleep.
    static bool rest(const Rigid& rigid, BodyState& body, float dt);
    static void put_to_sleep(BodyState& body);

    /// Advances the timers of `awake`. Bodies that touch or are joined fall asleep together or not at all.
    void update(Bodies& bodies, std::span<const BodyId> awake, std::span<const Manifold> touches, float dt);

    /// Wakes a body that is not fixed, with those that are joined to it, and restarts its timer. They sleep on if
    /// one of them has stopped outside the bounds.
    void wake(Bodies& bodies, BodyId id);

private:
    BodyId island_of(BodyId id);

    const Bounds& bounds_;
    std::vector<BodyId> islands_;
    std::vector<bool> restless_;
    std::vector<BodyId> group_;
};

} // namespace crumple::physics
