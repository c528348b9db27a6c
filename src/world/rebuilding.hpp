// From plain values back to a running world.
#pragma once

#include "world/stored.hpp"

namespace crumple::world {

/// Fills a new simulation, which a refusal leaves fit for nothing. Entities come one at a time, so that a large world
/// is never in memory twice.
class Rebuilder {
public:
    Rebuilder(Simulation& sim, const StoredWorld& world, std::size_t entities);

    /// In order of index.
    Status add(Index index, StoredEntity entity);
    Status finish();

private:
    Status admit(Index index, const StoredEntity& entity);
    Status admit_models(Index index, const StoredEntity& entity);
    Status add_body(Index index, const StoredBody& body);
    Status add_joint(Index index, const physics::JointDef& joint);

    Simulation* sim_;
    // What has to wait until the rest is there.
    std::map<Index, StoredEntity> dependants_;
    std::map<Index, StoredBody> bodies_;
    std::map<Index, physics::JointDef> joints_;
    std::multimap<std::uint32_t, std::pair<Index, arcade::Car>> arcade_cars_;
    std::multimap<std::uint32_t, Debris> debris_;
    std::vector<std::uint32_t> news_;
};

} // namespace crumple::world
