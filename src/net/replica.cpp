#include "net/replica.hpp"

#include "core/error.hpp"
#include "world/bodies.hpp"
#include "world/cutouts.hpp"
#include "world/debris.hpp"
#include "world/editing.hpp"
#include "world/health.hpp"
#include "world/parts.hpp"
#include "world/stored_checks.hpp"
#include "world/structures.hpp"

namespace crumple::net {
namespace {

using world::expect;
using world::Index;
using world::PartPhase;
using world::Simulation;

// Definitions

Status add_part(Simulation& sim, Index body, const PartDefinition& part) {
    CRUMPLE_TRY(expect(part.components.part.has_value(), "components"));
    Components components = part.components;
    components.part->vehicle = sim.entity(body);
    CRUMPLE_TRY_ASSIGN(const world::RecordPtr record, make_record_in(sim, free_name(sim, part.name), components, {}));
    CRUMPLE_TRY(check_references(sim, *record, {}, {}));
    // Free indices are taken lowest first, so the parts end up in the owner's order.
    world::Object& object = sim.edit(spawn(sim, record));
    object.mount->rest = part.rest;
    object.is_replica = true;
    return {};
}

world::Changes whole_body() {
    world::Changes changes;
    for (const Component each : {Component::transform, Component::body, Component::damage}) {
        changes.add(each);
    }
    return changes;
}

/// A refusal leaves it half done.
Result<Entity> define(Simulation& sim, Entity entity, const Revision& revision) {
    const Definition& definition = revision.definition;
    Components components = definition.components;
    const Pose pose = entity ? motion_of(sim, entity.index).pose : revision.pose;
    components.transform = {pose.position, pose.rotation, components.transform->scale};
    const std::string name = entity ? sim.record(entity.index).name : free_name(sim, definition.name);
    CRUMPLE_TRY(expect(!components.part, "components"));
    CRUMPLE_TRY_ASSIGN(const world::RecordPtr record, make_record(name, std::move(components), sim.library));
    CRUMPLE_TRY(expect(record->is_solid(), "components"));
    if (entity) {
        while (!sim.object(entity.index).parts.empty()) {
            despawn(sim, sim.object(entity.index).parts.back());
        }
        CRUMPLE_TRY(check_references(sim, *record, entity, whole_body()));
        recall_debris(sim, entity.index);
        change(sim, entity.index, record, whole_body());
    }
    const Index body = entity ? entity.index : spawn(sim, record);
    sim.edit(body).is_replica = false; // A replica takes no new parts.
    for (const PartDefinition& part : definition.parts) {
        CRUMPLE_TRY(within(part.name, add_part(sim, body, part)));
    }
    sim.edit(body).is_replica = true;
    restart_structure(sim, body);
    return sim.entity(body);
}

// Damage

std::optional<Index> loose_wheel(const Simulation& sim, Index body, std::uint32_t number) {
    for (const Entity wheel : sim.object(body).lost_wheels) {
        if (sim.exists(wheel) && sim.record(wheel.index).lost_wheel == number) {
            return wheel.index;
        }
    }
    return {};
}

void date_debris(Simulation& sim, Index index, const Revision& revision, double torn_at) {
    if (const auto debris = std::ranges::find(sim.state.debris, index, &world::Debris::index);
        debris != sim.state.debris.end()) {
        debris->born = sim.state.time - (revision.time - torn_at);
    }
}

void advance_part(Simulation& sim, Index part, PartPhase wanted) {
    const auto phase = [&] { return sim.object(part).mount->phase; };
    if (wanted == PartPhase::swinging && phase() == PartPhase::attached) {
        set_loose(sim, part, PartPhase::swinging, motion_of(sim, part));
        sim.emit(EventKind::part_unlatched, sim.entity(part), sim.entity(sim.object(part).mount->carrier));
    }
    if (wanted >= PartPhase::debris && phase() < PartPhase::debris) {
        tear_off(sim, part, 0);
    }
    if (wanted == PartPhase::gone && phase() == PartPhase::debris) {
        expire(sim, *std::ranges::find(sim.state.debris, part, &world::Debris::index));
    }
}

void match_wheels(Simulation& sim, Index body, const Revision& revision) {
    for (std::uint32_t wheel = 0; wheel < sim.record(body).wheel_anchors.size(); ++wheel) {
        const auto wanted = std::ranges::find(revision.wheels, wheel, &LooseWheel::wheel);
        if (wanted != revision.wheels.end() && !loose_wheel(sim, body, wheel) && sim.object(body).vehicle) {
            lose_wheel(sim, body, wheel);
        }
        if (const std::optional<Index> loose = loose_wheel(sim, body, wheel);
            loose && wanted == revision.wheels.end()) {
            despawn(sim, *loose);
        } else if (loose) {
            date_debris(sim, *loose, revision, wanted->torn_at);
        }
    }
    std::erase_if(sim.edit(body).lost_wheels, [&](Entity wheel) { return !sim.exists(wheel); });
}

/// The body's, and then each part's.
Result<std::vector<world::Scars>> checked_scars(const Simulation& sim, Index body, const Revision& revision) {
    const world::Object& object = sim.object(body);
    CRUMPLE_TRY(expect(revision.parts.size() == object.parts.size(), "parts"));
    std::vector<world::Scars> all;
    CRUMPLE_TRY_ASSIGN(all.emplace_back(), within("scars", scars_from(revision.scars, *object.record)));
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        const PartDamage& damage = revision.parts[i];
        const world::Record& part = sim.record(object.parts[i]);
        CRUMPLE_TRY(within(part.name, check_phase(part, *object.record, damage.phase, damage.load)));
        CRUMPLE_TRY_ASSIGN(all.emplace_back(), within(part.name, scars_from(damage.scars, part)));
    }
    for (world::Scars& scars : all) {
        scars.lead = static_cast<std::int64_t>(revision.frame - sim.state.frame);
    }
    return all;
}

Status take_damage(Simulation& sim, Index body, const Revision& revision) {
    CRUMPLE_TRY_ASSIGN(const std::vector<world::Scars> scars, checked_scars(sim, body, revision));
    const std::vector<Index> parts = sim.object(body).parts;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (revision.parts[i].phase < sim.object(parts[i]).mount->phase) {
            reattach_part(sim, parts[i]);
        }
    }
    sim.edit(body).scars = scars[0];
    for (std::size_t i = 0; i < parts.size(); ++i) {
        advance_part(sim, parts[i], revision.parts[i].phase);
        sim.edit(parts[i]).mount->load = revision.parts[i].load;
        sim.edit(parts[i]).scars = scars[i + 1];
        date_debris(sim, parts[i], revision, revision.parts[i].torn_at);
    }
    match_wheels(sim, body, revision);
    apply_wear(sim, body);
    refit_body(sim, body);
    return {};
}

} // namespace

Entity Replica::entity(const Simulation& sim) const {
    return sim.exists(entity_) && sim.object(entity_.index).is_replica ? entity_ : Entity{};
}

Result<NoticeKind> Replica::revise(Simulation& sim, const ReadRevision& read) {
    const Entity before = entity(sim);
    if (before && read.definition == definition_ && sim.object(before.index).parts.size() == parts_) {
        CRUMPLE_TRY(take_damage(sim, before.index, read.revision));
        return NoticeKind::damaged;
    }
    world::Saved undo;
    save(sim, undo);
    const std::size_t events = sim.events.size();
    const Result<Entity> made = define(sim, before, read.revision);
    const Status status = made ? take_damage(sim, made->index, read.revision) : made.error();
    sim.events.resize(events); // The parts that it has just lost were lost before.
    if (!status) {
        restore(sim, undo);
        return status.error();
    }
    entity_ = *made;
    definition_ = read.definition;
    parts_ = read.revision.parts.size();
    return before ? NoticeKind::redefined : NoticeKind::spawned;
}

void Replica::remove(Simulation& sim) {
    if (entity(sim)) {
        despawn(sim, entity_.index);
    }
    *this = {};
}

} // namespace crumple::net
