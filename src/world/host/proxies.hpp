// Entities that represent a host's bodies. Their names say which, so a world keeps nothing else about them.
#pragma once

#include "world/host/momentum.hpp"

#include <crumple/host.hpp>

namespace crumple::world {

std::optional<HostId> host_id(const Simulation& sim, Index index);

Status set_proxies(Simulation& sim, std::span<const Proxy> proxies);

/// For each moving body that is no proxy.
void find_reach(const Simulation& sim, std::vector<Bounds>& boxes);

/// Works out what a step did to the proxies. One that the world's own bodies disturbed gets its whole change of
/// momentum, also that from other proxies, so that the host's solver finds its contacts already met. The rest get
/// nothing, and go on as the host alone would move them.
class ProxyImpulses {
public:
    void open(const Simulation& sim);
    /// After the wheels have pushed.
    void note_forces(const Simulation& sim);
    /// After the bodies have moved.
    void close(Simulation& sim, std::vector<HostImpulse>& impulses);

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
