// What becomes of parts and wheels once they have torn off.
#pragma once

#include "world/defs/asset_cache.hpp"
#include "world/editor.hpp"

namespace crumple::world {

struct Debris {
    DebrisStore& store;
    const Globals& globals;
    Registry& entities;
    physics::Scene& scene;
    AssetCache& assets;
    const Motions& motions;
    const Cars& cars;
    Parts& parts;
    Editor& editor;
    Events& events;

    /// Whether an entity is a part or a wheel that has torn off.
    bool has(Index index) const;
    /// 1 for most things. Debris shrinks to 0 at the end of its life.
    float shown_size(Index index) const;

    /// A wheel's definition, with the appearance and the filter that it has once it has torn off. `vehicle` may be
    /// gone.
    DefPtr as_lost_wheel(const EntityDef& plain, Entity vehicle, std::uint32_t wheel) const;
    /// Makes a new entity that takes over one of a vehicle's wheels.
    void lose_wheel(Index vehicle, std::uint32_t wheel);

    void expire(DebrisPiece piece);
    /// A force of the coming step, without which a lost wheel would roll for ever.
    void resist_rolling();
    /// Removes expired debris, and enables collision with its source once the two are apart.
    void step();
};

} // namespace crumple::world
