// Entities that represent a host's bodies. The host's id is in the entity's name, so no other state is needed.
#pragma once

#include "world/host/momentum.hpp"

#include <crumple/host.hpp>

namespace crumple::world {

std::optional<HostId> host_id(const Simulation& sim, Index index);

Status set_proxies(Simulation& sim, std::span<const Proxy> proxies);

/// A swept AABB for each moving body that is not a proxy.
void swept_bounds(const Simulation& sim, std::vector<Bounds>& boxes);

/// Measures the impulses that a step applies to the proxies. A proxy that this world's bodies pushed gets its whole
/// change of momentum, including that from other proxies, so that the host finds those contacts already solved. The
/// others get none.
class ProxyImpulses {
public:
    void begin_step(const Simulation& sim);
    /// After the wheels have pushed.
    void note_forces(const Simulation& sim);
    /// After the bodies have moved.
    void end_step(Simulation& sim, std::vector<HostImpulse>& impulses);

private:
    struct Entry {
        Index index = 0;
        HostId id = 0;
        bool is_dynamic = false;
        bool is_disturbed = false;
        Vec3 center; ///< Of mass, as the step began.
        Momentum before;
    };

    Entry* find(Index index);
    /// Returns whether `body` was undisturbed until now.
    bool spread(Index from, Index body);

    std::vector<Entry> entries_; ///< In order of index.
    std::vector<physics::SolvedContact> contacts_;
};

} // namespace crumple::world
