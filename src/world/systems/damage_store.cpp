#include "world/systems/damage_store.hpp"

#include "models/damage/fields.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

std::vector<damage::Episode> save_hits(const DamageStore& store, Index index) {
    const auto hits = std::ranges::equal_range(store.episodes.open(), index, {}, &damage::Episode::body);
    return {hits.begin(), hits.end()};
}

Status load_hits(DamageStore& store, Index index, const std::vector<damage::Episode>& hits, const Registry& entities) {
    for (const damage::Episode& hit : hits) {
        CRUMPLE_TRY(expect(hit.body == index && entities.def(index).body));
        store.episodes.reopen(hit);
    }
    return {};
}

void hash_hits(const DamageStore& store, Index, Hasher& hasher) { hash_fields(hasher, store.episodes.open()); }

} // namespace

Type BodyDamage::table() {
    using T = BodyDamage;
    return record<T>("", row<&T::health>("damage"), row<&T::lattice>("lattice"), row<&T::plastic_state>("wreck"),
                     row<&T::fractures>("fractures", coordinate));
}

StateTable DamageStore::table() {
    using T = DamageStore;
    return state_table<T>(custom<save_hits, load_hits, hash_hits>("hits"),
                          per_entity<&T::bodies, finish_loading_damage>("scars"),
                          per_entity<&T::next_yield>("next_yield"), global<&T::slides>("slides"));
}

Status finish_loading_damage(BodyDamage& damage, Index index, const Registry& entities) {
    const EntityDef& def = entities.def(index);
    const bool is_part = def.components.part.has_value();
    const bool has_its_health =
        def.damage ? damage.health && damage.health->wheels.size() == def.wheel_anchors.size() : !damage.health;
    CRUMPLE_TRY(expect(is_part || has_its_health, "damage"));
    CRUMPLE_TRY(expect(!damage.fractures || def.damage || def.pieces, "fractures"));
    CRUMPLE_TRY(expect(!damage.health || damage::is_valid(damage.health->scrapes), "damage.scrapes"));
    if (damage.lattice) {
        const structure::StructureParamsPtr& structure_params = def.simulated_def().structure_params;
        CRUMPLE_TRY(expect(is_part || def.pieces, "lattice"));
        CRUMPLE_TRY_ASSIGN(damage.lattice, within("lattice", damage.lattice->with_pieces(def.pieces)));
        CRUMPLE_TRY(expect(!structure_params || damage.lattice->grid().nodes == structure_params->layout->grid.nodes,
                           "lattice"));
    }
    const std::size_t beams = damage.lattice ? damage.lattice->grid().node_count() * structure::direction_count : 0;
    const auto exists = [&](std::uint32_t beam) { return beam < beams; };
    return expect(!damage.plastic_state || std::ranges::all_of(damage.plastic_state->broken, exists), "wreck");
}

void DamageStore::reset(Index index, const EntityDef& def) {
    bodies.erase(index);
    next_yield.erase(index);
    std::erase_if(slides, [&](const damage::Slide& slide) { return slide.body == index; });
    if (def.damage) {
        bodies.edit(index).health = std::make_shared<const DamageState>(damage::undamaged(def.damage_target()));
    }
    if (def.components.deformation) {
        bodies.edit(index).lattice.emplace(def.pieces, *def.components.deformation);
    }
}

void DamageStore::carry_over(Index index, const BodyDamage& previous_damage, double yields_at, const EntityDef& before,
                             const EntityDef& after) {
    bodies.edit(index).fractures = previous_damage.fractures;
    if (previous_damage.health) {
        DamageState health = *previous_damage.health;
        health.wheels.resize(after.wheel_anchors.size());
        bodies.edit(index).health = std::make_shared<const DamageState>(std::move(health));
    }
    // A structure's wreck fits only the shape that it was made from.
    const bool fits = !after.components.soft_body || after.geometry == before.geometry;
    if (previous_damage.lattice && previous_damage.lattice->max_offset() > 0 && fits) {
        bodies.edit(index).plastic_state = previous_damage.plastic_state;
        bodies.edit(index).lattice = previous_damage.lattice;
        next_yield.set(index, yields_at);
    }
}

deform::Lattice DamageStore::shape(Index index, const EntityDef& def) const {
    const EntityDef& bending = def.simulated_def();
    return bodies[index].lattice ? *bodies[index].lattice
                                 : deform::Lattice(bending.pieces, bending.structure_params->lattice());
}

bool DamageStore::is_damageable(Index index, const Registry& entities) const {
    return (bodies[index].health || entities.slots[index].bends) && entities.owns(index);
}

std::optional<Deformation> bending_of(const EntityDef& def) {
    if (!def.structure_params || !def.structure_params->yields()) {
        return def.components.deformation;
    }
    return def.structure_params->lattice();
}

} // namespace crumple::world
