#include "world/stored_checks.hpp"

#include "core/error.hpp"
#include "vessel/rules.hpp"

namespace crumple::world {
namespace {

bool fits(const vessel::State& state, const Vessel& desc) {
    const auto has_room = [&](const vessel::Hole& hole) { return hole.compartment < desc.compartments.size(); };
    return state.tanks.size() == desc.tanks.size() && state.floods.size() == desc.compartments.size() &&
           state.envelopes.size() == desc.envelopes.size() && state.thrusters.size() == desc.thrusters.size() &&
           state.foils.size() == desc.surfaces.size() && state.holes.size() <= vessel::most_parts &&
           std::ranges::all_of(state.holes, has_room);
}

bool fits(const StoredStructure& structure, const soft::Layout& layout) {
    const std::size_t size = soft::whole_lanes(layout.grid.node_count());
    const auto is_whole = [&](const StoredBeams& beams) {
        return beams.rest.size() == size && beams.length.size() == size && beams.limit.size() == size &&
               beams.whole.size() == size;
    };
    return structure.mass.mass > 0 && structure.position.size() == size && structure.velocity.size() == size &&
           std::ranges::all_of(structure.beams, is_whole);
}

/// Rigid bodies are stopped when they turn unsound, but nothing watches arcade cars for it.
bool is_sound(const arcade::Car& car) {
    return length(car.position) < 1e7f && length(raised(car.velocity, car.climb)) < 1e7f &&
           std::abs(car.yaw_rate) < 1e5f && std::abs(length(car.heading) - 1) < 0.1f &&
           std::max({std::abs(car.steer), std::abs(car.slide), std::abs(car.power)}) < 2;
}

Status check_models(const Simulation& sim, const Record& record, const StoredEntity& entity) {
    const VehicleDesc* desc = record.vehicle();
    const std::optional<vehicle::Slot>& slot = entity.seating.vehicle;
    CRUMPLE_TRY(expect(desc != nullptr ? entity.vehicle && entity.vehicle->wheels.size() == 2 * desc->axles.size() &&
                                             slot && slot->batch < sim.state.registry->objects.size()
                                       : !entity.vehicle,
                       "vehicle"));
    CRUMPLE_TRY(expect(entity.driver.has_value() == record.route.has_value(), "driver"));
    CRUMPLE_TRY(expect(record.is_arcade() ? entity.arcade && is_sound(*entity.arcade) : !entity.arcade, "arcade"));
    CRUMPLE_TRY(expect(
        record.design ? entity.vessel && fits(entity.vessel->state, record.design->desc) : !entity.vessel, "vessel"));
    CRUMPLE_TRY(expect(!entity.swamped || desc != nullptr, "swamped"));
    return expect(!entity.structure ||
                      (record.recipe && !entity.replica && fits(*entity.structure, *record.recipe->layout)),
                  "structure");
}

Status check_mount(const Simulation& sim, const Record& record, const std::optional<Mount>& mount) {
    if (!record.components.part || !mount) {
        return expect(!record.components.part && !mount, "mount");
    }
    const Entity carrier = record.components.part->vehicle;
    CRUMPLE_TRY(expect(sim.exists(carrier) && mount->carrier == carrier.index, "mount.carrier"));
    const Record& carriers = sim.record(carrier.index);
    CRUMPLE_TRY(expect(carriers.can_carry_parts() && !carriers.lost_wheel, "mount.carrier"));
    return within("mount", check_phase(record, carriers, mount->phase, mount->load));
}

} // namespace

Status expect(bool holds, std::string_view field) {
    return holds ? Status()
                 : fail(ErrorCode::corrupt, field, "does not fit the rest, or a model that it names has changed");
}

Status check_phase(const Record& part, const Record& carrier, PartPhase phase, float load) {
    CRUMPLE_TRY(expect(carrier.damage || (phase == PartPhase::attached && load == 0), "phase"));
    return expect(phase != PartPhase::swinging || (part.components.part->hinge && carrier.is_dynamic()), "phase");
}

Status check_fits(const Simulation& sim, Index index, const StoredEntity& entity) {
    const Record& record = sim.record(index);
    CRUMPLE_TRY(check_models(sim, record, entity));
    CRUMPLE_TRY(check_mount(sim, record, entity.mount));

    const PartPhase phase = entity.mount ? entity.mount->phase : PartPhase::attached;
    const bool is_loose = phase == PartPhase::swinging || phase == PartPhase::debris;
    CRUMPLE_TRY(expect(entity.body.has_value() == (record.has_own_body() || is_loose), "body"));
    CRUMPLE_TRY(
        expect(!entity.body || record.body->kind != BodyKind::dynamic || entity.body->mass.mass > 0, "body.mass"));
    CRUMPLE_TRY(expect(entity.joint
                           ? entity.joint->a == index && (record.components.joint || phase == PartPhase::swinging)
                           : !record.components.joint,
                       "joint"));
    CRUMPLE_TRY(expect(entity.debris.has_value() == (phase == PartPhase::debris || entity.lost_wheel) &&
                           (!entity.debris || entity.debris->index == index),
                       "debris"));
    const auto is_own = [&](const damage::Episode& hit) { return hit.body == index && record.body; };
    return expect(std::ranges::all_of(entity.hits, is_own), "hits");
}

Result<Scars> scars_from(const StoredScars& scars, const Record& record) {
    const bool is_part = record.components.part.has_value();
    CRUMPLE_TRY(
        expect(is_part || (record.damage ? scars.damage && scars.damage->wheels.size() == record.wheel_anchors.size()
                                         : !scars.damage),
               "damage"));
    Scars made{scars.damage ? std::make_shared<const DamageState>(*scars.damage) : nullptr, std::nullopt,
               scars.wreck ? std::make_shared<const soft::Wreck>(*scars.wreck) : nullptr};
    const Record& bending = record.simulated ? *record.simulated : record;
    if (scars.lattice) {
        CRUMPLE_TRY(expect(is_part || record.pieces, "lattice"));
        CRUMPLE_TRY_ASSIGN(made.lattice, within("lattice", deform::Lattice::from(*scars.lattice, record.pieces)));
        CRUMPLE_TRY(
            expect(!bending.recipe || made.lattice->grid().nodes == bending.recipe->layout->grid.nodes, "lattice"));
    }
    if (scars.wreck) {
        const std::size_t beams = made.lattice ? made.lattice->grid().node_count() * soft::direction_count : 0;
        CRUMPLE_TRY(expect(std::ranges::all_of(scars.wreck->broken, [&](std::uint32_t beam) { return beam < beams; }),
                           "wreck"));
    }
    return made;
}

} // namespace crumple::world
