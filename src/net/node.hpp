// What a Replicator holds: its peers and the bodies that it shares with them.
#pragma once

#include "net/inbound.hpp"
#include "net/outbound.hpp"
#include "world/simulation.hpp"

#include <crumple/replication.hpp>

#include <map>

namespace crumple {

const Type& describe(Tag<ReplicationConfig>);

namespace net {

struct Connection {
    SharedId first_body = 0;
    std::uint32_t body_count = 0;
    Link link;
    Inbound inbound;
    std::map<SharedId, Feed> feeds;
    std::uint32_t revisions = 0;
    double send_budget = 0; ///< Bytes of revisions that may be sent now.
    SharedId turn = 0;      ///< The feed that is served first.

    bool owns(SharedId body) const { return body - first_body < body_count; }
};

struct Node {
    World* world;
    ReplicationConfig config;
    std::map<PeerId, Connection> peers;
    std::map<SharedId, SharedBody> shared;
    double time = 0, next_poses = 0;
    std::uint64_t restores = 0; ///< The world's count when the replicas were last checked.

    world::Simulation& sim() const { return world::Access::of(*world); }
};

} // namespace net
} // namespace crumple
