// Keeps fast bodies from passing through things. After a step, a body that went past its first touch is put back to
// it with its velocity unchanged, so that the next step takes the hit like any other: with a whole patch of points,
// and with impulses that can be read. Jolt's own sweep pushes at one point, reports nothing, and breaks ties by the
// shape of its broad phase.
#pragma once

#include "core/jobs.hpp"
#include "physics/mirror.hpp"

namespace crumple::physics {

class Sweep {
public:
    Sweep(Bodies& bodies, Jobs& jobs) : bodies_(bodies), jobs_(jobs) {}

    /// Notes how far Jolt has moved each body, while `bodies` are still as before the step.
    void measure(Mirror& mirror);
    /// Puts back those of `moved` that went too far. Returns the bodies that are about to be hit.
    std::span<const BodyId> correct(Mirror& mirror, std::span<const BodyId> moved);

private:
    struct Path {
        Vec3 travel;
        Vec3 core_swing; ///< How far the turning has moved its core.

        float reach = 0;      ///< The length of `travel` before any correction.
        int corrected_in = 0; ///< The last pass that did so, counting from 1.
        bool is_queued = false;
    };

    struct Overshoot {
        BodyId a = no_body, b = no_body; ///< `a` is dynamic.
        float fraction = 1;              ///< Of the step, at first touch.
        Vec3 normal;                     ///< From `a` towards `b`.
        Vec3 beyond;                     ///< How far `a` went on after that, as `b` saw it.
        bool of_core = false;
    };

    Overshoot first_overshoot(const JPH::BroadPhaseQuery& broad_phase, BodyId id, bool is_last_pass) const;
    Overshoot cast(BodyId a, BodyId b) const;
    void cast(const JPH::ShapeCast& probe, BodyId a, BodyId b, bool of_core, Overshoot& first) const;
    float fineness(BodyId id) const;
    bool still_touch(const Overshoot& hit, Vec3 back) const;
    float gather(BodyId id, std::vector<BodyId>& group) const;
    void put_back(Mirror& mirror, const Overshoot& hit, int pass);
    void queue(BodyId id);

    Bodies& bodies_;
    Jobs& jobs_;
    std::vector<Path> paths_; ///< By body, and blank between steps.
    std::vector<BodyId> queue_, hit_, group_a_, group_b_;
    std::vector<Overshoot> overshoots_;
};

} // namespace crumple::physics
