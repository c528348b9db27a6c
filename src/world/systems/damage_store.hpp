#pragma once

#include "models/damage/episodes.hpp"
#include "models/deform/lattice.hpp"
#include "models/structure/awake.hpp"
#include "world/registry.hpp"

namespace crumple::world {

/// What hits have done to a body. A part that tears off keeps a copy, since it takes its dents with it.
struct BodyDamage {
    std::shared_ptr<const DamageState> health; ///< With VehicleDamage. It holds the dents too.
    std::optional<deform::Lattice> lattice;    ///< Also the shape of a structure, once that has been hit.
    std::shared_ptr<const structure::PlasticState> plastic_state;

    static Type table();
};

/// Completes damage that has been loaded, or refuses what does not fit the entity. A part's need not fit anything.
Status fit_damage(BodyDamage& damage, Index index, const Registry& entities);

struct DamageStore {
    damage::Episodes episodes; ///< The hits that are under way.
    DenseMap<BodyDamage> bodies;
    DenseMap<double> next_yield; ///< s. The lattice takes no hit before this time.

    static StateTable table();

    /// Undamaged, with the health and the lattice that the definition asks for.
    void renew(Index index, const EntityDef& def);
    /// Gives a car that has just been built anew, from `after`, what fits it of the damage that it had as `before`.
    void carry_over(Index index, const BodyDamage& suffered, double yields_at, const EntityDef& before,
                    const EntityDef& after);
    /// The present shape of a body that bends. A structure has no lattice of its own until it needs one.
    deform::Lattice shape(Index index, const EntityDef& def) const;
    /// Whether hits on this body do anything. A replica's damage comes from its owner alone.
    bool feels_hits(Index index, const Registry& entities) const;
};

/// The lattice by which a hit bends a body that is rigid, or nothing if it does not bend.
std::optional<Deformation> bending_of(const EntityDef& def);

} // namespace crumple::world
