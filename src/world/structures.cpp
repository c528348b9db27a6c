#include "world/structures.hpp"

#include "core/error.hpp"
#include "world/bodies.hpp"
#include "world/health.hpp"

namespace crumple::world {
namespace {

/// s. Longer than it takes to reach whatever woke the structure.
constexpr float settling_time = 0.1f;
/// m. How far the collider of a body that stays soft may be from its shape at rest.
constexpr float stale_collider = 0.02f;

bool stays_soft(const Record& record) { return record.recipe->mode == SoftMode::always; }

void wake(Simulation& sim, Index index) {
    const Object& object = sim.object(index);
    std::vector<soft::Awake>& awake = sim.state.awake;
    const auto woken =
        awake.insert(std::ranges::lower_bound(awake, index, {}, &soft::Awake::id),
                     soft::wake(index, *sim.scene, soft::build_truss(object.record->recipe, mass_as_built(sim, index)),
                                shape_of(sim, index), object.scars.wreck.get()));
    const soft::Bulk bulk = soft::bulk_of(woken->body);
    refit_body(sim, index);
    sim.scene->set_motion(index, {sim.scene->motion(index).pose, bulk.velocity, bulk.spin});
    woken->shown = sim.scene->motion(index).pose;
    if (!stays_soft(sim.record(index))) {
        sim.emit(EventKind::structure_woke, sim.entity(index)).frame += 1;
    }
}

void wake_threatened(Simulation& sim, const Proximity& near) {
    auto crashing = static_cast<std::uint32_t>(std::ranges::count_if(
        sim.state.awake, [&](const soft::Awake& each) { return !stays_soft(sim.record(each.id)); }));
    for (const Structured& body : *sim.state.structured) {
        const bool may_wake = body.stays_soft || crashing < sim.state.config.max_awake_structures;
        if (may_wake && awake_structure(sim, body.index) == nullptr &&
            (body.stays_soft || sim.scene->faces_hit(body.index, near.near(body.index), body.yield_speed, sim.dt())) &&
            !sim.scene->is_outside(body.index)) {
            wake(sim, body.index);
            crashing += body.stays_soft ? 0 : 1;
        }
    }
}

/// Puts the structure's shape into the collider, the centre of mass and the inertia.
void keep_shape(Simulation& sim, const soft::Awake& structure) {
    Scars& scars = sim.edit(structure.id).scars;
    const double plastic_before = scars.wreck ? scars.wreck->plastic : 0;
    soft::Wreck wreck = soft::wreck_of(structure.body);
    if (wreck.plastic > plastic_before || stays_soft(sim.record(structure.id))) {
        scars.lattice = scars.lattice->refitted();
    } else {
        // Nothing yielded, so what is left of its bending would spring back.
        scars.lattice = structure.shape;
        wreck.squeeze = scars.wreck ? scars.wreck->squeeze : Affine{};
    }
    scars.wreck = std::make_shared<const soft::Wreck>(std::move(wreck));
}

void make_rigid(Simulation& sim, const soft::Awake& structure) {
    keep_shape(sim, structure);
    refit_body(sim, structure.id);
    sim.scene->set_motion(structure.id, soft::rigid_motion(structure, *sim.scene));
    apply_wear(sim, structure.id);
    sim.emit(EventKind::structure_settled, sim.entity(structure.id)).depth =
        soft::crush(structure.body.layout(), sim.object(structure.id).scars.lattice->offsets());
}

} // namespace

Status plan_structure(Record& record, Library& library) {
    const SoftBody& desc = *record.components.soft_body;
    const bool is_vehicle = record.vehicle() != nullptr;
    const soft::LayoutPtr layout =
        library.layout(record.pieces, soft::resolution_of(desc, record.pieces->bounds, is_vehicle));
    CRUMPLE_TRY_ASSIGN(record.recipe,
                       within("SoftBody", soft::make_recipe(desc, layout, record.body->mass.mass, is_vehicle)));
    return {};
}

const soft::Awake* awake_structure(const Simulation& sim, Index index) {
    const auto found = std::ranges::lower_bound(sim.state.awake, index, {}, &soft::Awake::id);
    return found != sim.state.awake.end() && found->id == index ? &*found : nullptr;
}

void forget_structure(Simulation& sim, Index index) {
    if (std::ranges::binary_search(*sim.state.structured, index, {}, &Structured::index)) {
        std::erase_if(sim.state.awake, [&](const soft::Awake& each) { return each.id == index; });
        std::erase_if(sim.state.structured.edit(), [&](const Structured& each) { return each.index == index; });
    }
}

void restart_structure(Simulation& sim, Index index) {
    forget_structure(sim, index);
    if (const Record& record = sim.record(index); record.recipe && !sim.object(index).is_replica) {
        std::vector<Structured>& all = sim.state.structured.edit();
        all.insert(std::ranges::lower_bound(all, index, {}, &Structured::index),
                   {index, record.recipe->yield_speed, stays_soft(record)});
    }
}

std::optional<Deformation> bending_of(const Record& record) {
    if (!record.recipe || !record.recipe->yields()) {
        return record.components.deformation;
    }
    return record.recipe->lattice();
}

deform::Lattice shape_of(const Simulation& sim, Index index) {
    const Object& object = sim.object(index);
    const Record& record = object.record->simulated ? *object.record->simulated : *object.record;
    return object.scars.lattice ? *object.scars.lattice : deform::Lattice(record.pieces, record.recipe->lattice());
}

void misalign(const deform::Lattice& shape, Vec3 anchor, vehicle::WheelWear& wear) {
    // Metal that folds beside an anchor turns further than the wheel that hangs from it.
    constexpr float greatest_toe = 0.1f;
    wear.shift = shape.displacement_at(anchor);
    // The line from the wheel to the car's middle stands for its axle.
    const float lead = wear.shift.z - shape.displacement_at({0, anchor.y, anchor.z}).z;
    wear.toe = anchor.x != 0 ? std::clamp(lead / anchor.x, -greatest_toe, greatest_toe) : 0;
}

void step_structures(Simulation& sim, const Proximity& near) {
    wake_threatened(sim, near);
    for (soft::Awake& structure : sim.state.awake) {
        // A part has left, or has been added.
        if (const soft::Truss& truss = *structure.body.truss;
            truss.whole.mass != sim.scene->def(structure.id).mass.mass) {
            structure.body.truss = soft::build_truss(truss.recipe, mass_as_built(sim, structure.id));
        }
    }
    const auto skin_of = [&](Index index, const physics::SolidPtr& solid) -> std::optional<MeshShape> {
        const Object& object = sim.object(index);
        const std::optional<deform::Lattice>& shape = object.scars.lattice;
        if (!object.record->recipe || !shape || shape->solid() != solid || shape->deepest() == 0 ||
            shape->misfit() > 0) {
            return {};
        }
        return soft::skin_mesh(*object.record->recipe->layout, shape->offsets());
    };
    sim.soft_stepper.step(sim.state.awake, *sim.scene, skin_of, sim.dt(), sim.state.config.gravity, sim.jobs);
}

void settle_structures(Simulation& sim) {
    std::vector<soft::Awake>& awake = sim.state.awake;
    sim.soft_stepper.place_ghosts(awake, *sim.scene);
    for (std::size_t i = 0; i < awake.size();) {
        const Index index = awake[i].id;
        if (!sim.scene->is_awake(index)) {
            // It has been stopped as a stray, and goes back to the shape that it woke with.
            sim.edit(index).scars.lattice = awake[i].shape;
            awake.erase(awake.begin() + static_cast<std::ptrdiff_t>(i));
            refit_body(sim, index);
            continue;
        }
        const deform::Lattice shape = shape_of(sim, index).posed(soft::offsets_of(awake[i].body));
        sim.edit(index).scars.lattice = shape;
        apply_wear(sim, index);
        const bool is_quiet = awake[i].quiet_for >= settling_time;
        if (is_quiet && !stays_soft(sim.record(index))) {
            const soft::Awake structure = std::move(awake[i]);
            awake.erase(awake.begin() + static_cast<std::ptrdiff_t>(i));
            make_rigid(sim, structure);
            continue;
        }
        if (is_quiet && shape.misfit() > stale_collider) {
            const physics::Motion motion = sim.scene->motion(index);
            keep_shape(sim, awake[i]);
            refit_body(sim, index);
            sim.scene->set_motion(index, motion);
            awake[i].shown = sim.scene->motion(index).pose;
        }
        ++i;
    }
}

} // namespace crumple::world
