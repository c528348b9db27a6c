// Entities whose rigid bodies a host simulates. Each step still integrates them to measure the impulses, and the host
// then overwrites their motion.
#pragma once

#include "world/host/momentum.hpp"

#include <crumple/host.hpp>

namespace crumple::world {

Status check_motion(const BodyMotion& motion);
physics::Motion to_motion(const BodyMotion& motion);

/// Refuses what has no dynamic body of its own, and an entity that is listed twice.
Status check_hosted(const Simulation& sim, std::span<const Entity> hosted);

Result<BodyBuild> build_of(const Simulation& sim, Entity entity);

Status follow_host(Simulation& sim, std::span<const Entity> hosted, std::span<const BodyMotion> motions,
                   std::span<const HostContact> contacts);

/// Measures the impulses that a step applies to the hosted entities.
class HostedImpulses {
public:
    void begin_step(Simulation& sim, std::span<const Entity> hosted);
    /// Call it before the bodies move.
    void disable_contacts(Simulation& sim) const;
    /// After they have moved, and before any loses mass.
    void end_step(const Simulation& sim);
    /// At the end of the step.
    std::span<const HostedImpulse> impulses(const Simulation& sim);

private:
    struct Entry {
        Momentum before;
        MassProperties mass;
        physics::SolidPtr solid;
    };

    std::vector<Entry> entries_;
    std::vector<HostedImpulse> impulses_;
};

} // namespace crumple::world
