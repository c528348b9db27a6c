// Makes a body in this world what a revision says that it is.
#pragma once

#include "net/revision.hpp"

#include <crumple/replication.hpp>

namespace crumple::net {

class Replica {
public:
    /// None if there has been no revision yet, or the host has despawned it.
    Entity entity(const world::Simulation& sim) const;

    bool was_made() const { return static_cast<bool>(entity_); }

    /// A refusal changes nothing. With the same definition as before, the body stays and only its collider changes.
    Result<NoticeKind> revise(world::Simulation& sim, const ReadRevision& read);
    void remove(world::Simulation& sim);

private:
    Entity entity_;
    std::uint64_t definition_ = 0;
    std::size_t parts_ = 0;
};

} // namespace crumple::net
