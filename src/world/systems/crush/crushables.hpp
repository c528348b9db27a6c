// The bodies that can be crushed while they stay rigid, and what a dent does to them.
#pragma once

#include "models/crush/columns.hpp"
#include "world/defs/asset_cache.hpp"
#include "world/systems/bodies.hpp"
#include "world/systems/panes.hpp"

namespace crumple::world {

struct Crushables {
    /// A body, with what keeps its `body` valid.
    struct Shape {
        crush::StrengthMapPtr map;
        deform::Lattice lattice;
        crush::Crushable body;
    };
    /// Crushing that no hit accounts for, as the hit that would have done as much.
    struct Squeeze {
        Index body = 0;
        Entity other;
        damage::LocalHit hit;
    };

    const StructureStore& structures;
    const Registry& entities;
    const physics::Scene& scene;
    AssetCache& assets;
    DamageStore& damage;
    Panes& panes;
    Bodies& bodies;
    Cars& cars;
    Events& events;
    Jobs& jobs;
    std::vector<Squeeze> squeezes; ///< Of this step.
    std::vector<Index> stale;      ///< Those whose colliders are to be fitted in this step.

    /// Whether it is a sleeping structure that keeps its dents.
    bool is_structure(Index index) const;
    bool is_lattice(Index index) const;
    float yield_speed(Index index) const;
    /// Of either of those.
    Shape shape_of(Index index);

    void dent(Index index, const crush::Dent& dent);
    /// Reports what has been dented since the collider was last fitted, and marks that as stale. `cause` has the
    /// event's `other`, `point` and `force`, and the `speed` at which they met.
    void finish(Index index, const Event& cause);
    void fit_colliders();
};

} // namespace crumple::world
