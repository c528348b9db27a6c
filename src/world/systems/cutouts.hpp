// Parts that are nodes of their carrier's model.
#pragma once

#include "world/defs/asset_cache.hpp"
#include "world/systems/part_store.hpp"

namespace crumple::world {

struct Cutouts {
    const Registry& entities;
    const PartStore& parts;
    AssetCache& assets;

    /// `world::compile`, for an entity that may be such a part or carry one. `self` is the entity, if it exists yet.
    Result<DefPtr> compile(std::string name, Components components, Entity self) const;

    /// The carrier's visual without its parts' nodes. Empty if no nodes are cut out.
    std::optional<Visual> remainder(Index carrier) const;

private:
    Result<DefPtr> compile_cutout(std::string name, Components given, Entity self) const;
    Status check_nodes_free(Index carrier, const std::vector<bool>& nodes, Entity self) const;
    Status check_cutouts_stay(Index carrier, const EntityDef& changed) const;
};

} // namespace crumple::world
