// Creates and updates the local copy of a remote body from its revisions.
#pragma once

#include "net/revision.hpp"

#include <crumple/replication.hpp>

namespace crumple::net {

class Replica {
public:
    /// None if there has been no revision yet, or the host has despawned it.
    Entity entity(const world::Simulation& sim) const;

    /// Whether its last revision must be reapplied, because the host has despawned it or rolled the world back.
    bool needs_renewal(const world::Simulation& sim) const {
        return !as_revised_.defs.empty() && (is_outdated_ || !entity(sim));
    }

    /// A refusal changes nothing. With the same definition as before, the body stays and only its collider changes.
    Result<NoticeKind> revise(world::Simulation& sim, ReadRevision read);
    void check_after_restore(const world::Simulation& sim);
    void remove(world::Simulation& sim);

private:
    Status redefine(world::Simulation& sim, Revision& revision);

    std::shared_ptr<Entity> entity_ =
        std::make_shared<Entity>(); ///< The world holds a weak pointer to it, as a claim on the entity.
    std::uint64_t definition_ = 0;
    Fingerprint as_revised_;
    bool is_outdated_ = false;
};

/// Removes those that a restore has brought back, and that no replicator knows of any more.
void remove_unclaimed_replicas(world::Simulation& sim);

} // namespace crumple::net
