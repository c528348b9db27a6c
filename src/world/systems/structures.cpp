#include "world/systems/structures.hpp"

#include "models/crush/skin_collider.hpp"

namespace crumple::world {
namespace {

/// s. Longer than it takes to reach whatever woke the structure.
constexpr float settling_time = 0.1f;
/// s. One that is only pushed or loaded for this long is better off as a rigid body, which can rest and sleep.
constexpr float longest_unhit = 0.225f;
/// m. How far the collider of a body that stays soft may be from its shape at rest.
constexpr float stale_collider = 0.02f;

} // namespace

void Structures::wake(Index index) {
    const EntityDef& def = entities.def(index);
    const auto truss = structure::build_truss(def.structure_params, bodies.assemble(index, false).mass);
    structure::AwakeStructure& woken =
        store.awake.put(index, structure::wake(index, scene, truss, damage.shape(index, def),
                                               damage.bodies[index].plastic_state.get()));
    const structure::BulkMotion bulk = structure::bulk_motion(woken.body);
    bodies.refit(index);
    scene.set_motion(index, {scene.motion(index).pose, bulk.velocity, bulk.angular_velocity});
    woken.ghost_pose = scene.motion(index).pose;
    if (!stays_soft(def)) {
        events.emit_early(EventKind::structure_woke, entities.entity(index));
    }
}

void Structures::wake_before_impact() {
    for (const auto& [index, yield_speed, is_soft] : *store.candidates) {
        if (is_soft && !store.awake.contains(index) && !scene.is_outside(index)) {
            wake(index);
        }
    }
    budget.plan(store, entities, scene, globals);
    for (const Index index : budget.dropped()) {
        const structure::AwakeStructure dropped = std::move(*store.awake.find(index));
        store.awake.erase(index);
        const physics::Motion motion = scene.motion(index);
        make_rigid(dropped, globals.frame + 1);
        // It keeps what wheels and the host have done to it since the last step.
        scene.set_motion(index, motion);
    }
    for (const Index index : budget.woken()) {
        wake(index);
    }
    for (structure::AwakeStructure& structure : store.awake.values()) {
        structure.unhit_time = budget.is_hit(structure.id) ? 0 : structure.unhit_time + globals.dt();
    }
}

// Puts the structure's shape into the collider, the centre of mass and the inertia.
void Structures::keep_shape(const structure::AwakeStructure& structure) {
    BodyDamage& body = damage.bodies.edit(structure.id);
    const double plastic_before = body.plastic_state ? body.plastic_state->plastic : 0;
    structure::PlasticState plastic_state = structure::plastic_state_of(structure.body);
    const EntityDef& def = entities.def(structure.id);
    if (plastic_state.plastic <= plastic_before && !stays_soft(def)) {
        // Nothing yielded, so what is left of its bending would spring back.
        body.lattice = structure.shape;
        plastic_state.mass_transform = body.plastic_state ? body.plastic_state->mass_transform : Affine{};
    }
    if (body.lattice->collider_error() > 0) {
        body.lattice = stays_soft(def) ? body.lattice->refitted()
                                       : crush::with_fitted_skin(*body.lattice, *def.structure_params->layout);
    }
    body.plastic_state = std::make_shared<const structure::PlasticState>(std::move(plastic_state));
}

void Structures::make_rigid(const structure::AwakeStructure& structure, std::uint64_t frame) {
    keep_shape(structure);
    damage.note_crushed(structure.id, globals.time);
    bodies.refit(structure.id);
    scene.set_motion(structure.id, structure::rigid_motion(structure, scene));
    cars.apply_damage_effects(structure.id);
    Event& event = events.emit(EventKind::structure_settled, entities.entity(structure.id));
    event.frame = frame;
    event.depth = structure::crush(structure.body.layout(), damage.bodies[structure.id].lattice->offsets());
}

void Structures::step() {
    if (!store.candidates->empty()) {
        scene.stop_unstable();
    }
    wake_before_impact();
    for (structure::AwakeStructure& structure : store.awake.values()) {
        // A part has left, or has been added.
        if (const structure::Truss& truss = *structure.body.truss;
            truss.mass_properties.mass != scene.def(structure.id).mass.mass) {
            structure.body.truss = structure::build_truss(truss.params, bodies.assemble(structure.id, false).mass);
        }
    }
    // The solver caches it by the solid, so it may depend on nothing else.
    const auto skin_of = [&](Index index, const physics::SolidPtr& solid) -> std::optional<MeshShape> {
        const structure::StructureParamsPtr& structure_params = entities.def(index).structure_params;
        const std::optional<deform::Lattice>& shape = damage.bodies[index].lattice;
        if (!structure_params || !shape || shape->solid() != solid || shape->fitted_offsets().empty()) {
            return {};
        }
        return structure::skin_mesh(*structure_params->layout, shape->fitted_offsets());
    };
    stepper.step(store.awake.values(), scene, skin_of, globals.dt(), globals.config.gravity, jobs);
}

void Structures::settle() {
    stepper.place_ghosts(store.awake.values(), scene);
    for (std::size_t i = 0; i < store.awake.size();) {
        structure::AwakeStructure& structure = store.awake.values()[i];
        const Index index = structure.id;
        if (!scene.is_awake(index)) {
            // It has been stopped as a stray, and goes back to the shape that it woke with.
            damage.bodies.edit(index).lattice = structure.shape;
            store.awake.erase(index);
            bodies.refit(index);
            continue;
        }
        const deform::Lattice shape =
            damage.shape(index, entities.def(index)).with_offsets(structure::offsets_of(structure.body));
        damage.bodies.edit(index).lattice = shape;
        cars.apply_damage_effects(index);
        panes.strain(index);
        const bool is_quiet = structure.quiet_time >= settling_time;
        if ((is_quiet || structure.unhit_time > longest_unhit) && !stays_soft(entities.def(index))) {
            const structure::AwakeStructure settled = std::move(structure);
            store.awake.erase(index);
            make_rigid(settled, globals.frame);
            continue;
        }
        if (is_quiet && shape.collider_error() > stale_collider) {
            const physics::Motion motion = scene.motion(index);
            keep_shape(structure);
            bodies.refit(index);
            scene.set_motion(index, motion);
            structure.ghost_pose = scene.motion(index).pose;
        }
        ++i;
    }
}

} // namespace crumple::world
