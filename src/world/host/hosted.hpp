// Entities whose rigid bodies a host moves. Each step still moves them, to learn what the forces would do, and the host
// then puts them right.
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

/// Works out what a step did to the hosted entities.
class HostedImpulses {
public:
    void open(Simulation& sim, std::span<const Entity> hosted);
    /// Before the bodies move. It keeps these from touching anything.
    void disable_contacts(Simulation& sim) const;
    /// After they have moved, and before any loses mass.
    void close(const Simulation& sim);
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
