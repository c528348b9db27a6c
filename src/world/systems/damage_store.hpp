#pragma once

#include "models/damage/episodes.hpp"
#include "models/damage/scrapes.hpp"
#include "models/deform/lattice.hpp"
#include "models/structure/awake.hpp"
#include "world/registry.hpp"

namespace crumple::world {

/// The points at which panes have broken, in the body's frame at rest. Null for none.
using Fractures = std::shared_ptr<const std::vector<Vec3>>;

/// A body's damage state. A part that tears off keeps a copy, for its dents.
struct BodyDamage {
    std::shared_ptr<const DamageState> health; ///< With VehicleDamage. It holds the dents too.
    std::optional<deform::Lattice> lattice;    ///< Also the shape of a structure, once that has been hit.
    std::shared_ptr<const structure::PlasticState> plastic_state;
    Fractures fractures; ///< Also those of its parts and of its offcut.

    static Type table();
};

/// Validates loaded damage against the entity, and fills in derived members. A part may hold a copy of its carrier's.
Status finish_loading_damage(BodyDamage& damage, Index index, const Registry& entities);

struct DamageStore {
    damage::Episodes episodes; ///< The hits that are under way.
    DenseMap<BodyDamage> bodies;
    DenseMap<double> next_yield;       ///< s. The lattice takes no hit before this time.
    std::vector<damage::Slide> slides; ///< Those under way, by body and side.

    static StateTable table();

    /// Resets the health and the lattice from the definition.
    void reset(Index index, const EntityDef& def);
    /// Transfers the damage that still applies to a car that was rebuilt from `before` to `after`.
    void carry_over(Index index, const BodyDamage& previous_damage, double yields_at, const EntityDef& before,
                    const EntityDef& after);
    /// For a structure whose contacts have just been weighed against its strength. Their hit is not to dent it too.
    void note_crushed(Index index, double time) {
        constexpr double longest_ending = 0.15; // s
        next_yield.set(index, time + longest_ending);
    }
    /// The present shape of a body that bends. A structure has no lattice of its own until it needs one.
    deform::Lattice shape(Index index, const EntityDef& def) const;
    /// Whether hits damage this body. A replica is damaged only by its owner.
    bool is_damageable(Index index, const Registry& entities) const;
};

/// The Deformation settings of a rigid body, or empty if it does not deform.
std::optional<Deformation> bending_of(const EntityDef& def);

} // namespace crumple::world
