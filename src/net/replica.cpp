#include "net/replica.hpp"

#include "net/poses.hpp"
#include "world/defs/compile.hpp"

namespace crumple::net {
namespace {

using world::Index;
using world::PartPhase;
using world::Simulation;

// Definitions

Status add_part(Simulation& sim, Index body, const PartDefinition& part) {
    CRUMPLE_TRY(expect(part.components.part.has_value(), "components"));
    Components components = part.components;
    components.part->vehicle = sim.entities.entity(body);
    CRUMPLE_TRY_ASSIGN(const world::DefPtr def, sim.cutouts.compile(sim.entities.free_name(part.name), components, {}));
    CRUMPLE_TRY(sim.editor.check(*def, {}, {}));
    // Free indices are taken lowest first, so the parts end up in the owner's order.
    const Index index = sim.editor.spawn(def);
    sim.state.parts.mounts.edit(index)->rest = part.rest;
    sim.entities.replicas.put(index, 0);
    return {};
}

/// A refusal leaves it half done.
Result<Entity> define(Simulation& sim, Entity entity, const Revision& revision) {
    const Definition& definition = revision.definition;
    Components components = definition.components;
    const Vec3 start = OriginShift{revision.origin, sim.globals.origin}(revision.pose.position);
    const Pose pose = entity ? sim.motions.pose(entity.index) : within_reach({start, revision.pose.rotation});
    components.transform = {pose.position, pose.rotation, components.transform->scale};
    const std::string name = entity ? sim.entities.def(entity.index).name : sim.entities.free_name(definition.name);
    CRUMPLE_TRY(expect(!components.part, "components"));
    CRUMPLE_TRY_ASSIGN(const world::DefPtr def, world::compile(name, std::move(components), sim.assets));
    CRUMPLE_TRY(expect(def->is_solid(), "components"));
    if (entity) {
        const world::Changes whole_body{Component::transform, Component::body, Component::damage};
        sim.editor.mend(entity.index);
        while (!sim.state.parts.carried[entity.index].empty()) {
            sim.editor.despawn(sim.state.parts.carried[entity.index].back());
        }
        CRUMPLE_TRY(sim.editor.check(*def, entity, whole_body));
        sim.editor.recall_debris(entity.index);
        sim.editor.change(entity.index, def, whole_body);
    }
    const Index body = entity ? entity.index : sim.editor.spawn(def);
    sim.entities.replicas.erase(body); // A replica takes no new parts.
    for (const PartDefinition& part : definition.parts) {
        CRUMPLE_TRY(within(part.name, add_part(sim, body, part)));
    }
    sim.entities.replicas.put(body, 0);
    sim.state.structures.restart(body, sim.entities);
    return sim.entities.entity(body);
}

// Damage

std::optional<Index> lost_wheel(const Simulation& sim, Index body, std::uint32_t number) {
    for (const Entity wheel : sim.state.debris.lost_wheels[body]) {
        if (sim.entities.exists(wheel) && sim.entities.def(wheel.index).lost_wheel == number) {
            return wheel.index;
        }
    }
    return {};
}

void date_debris(Simulation& sim, Index index, const Revision& revision, double torn_at) {
    if (world::DebrisPiece* piece = sim.state.debris.find(index)) {
        piece->born = sim.globals.time - (revision.time - torn_at);
    }
}

void advance_part(Simulation& sim, Index part, PartPhase wanted) {
    const auto phase = [&] { return sim.state.parts.mounts[part]->phase; };
    if (wanted == PartPhase::swinging && phase() == PartPhase::attached) {
        sim.parts.set_loose(part, PartPhase::swinging, sim.motions.of(part));
        sim.events.emit(EventKind::part_unlatched, sim.entities.entity(part),
                        sim.entities.entity(sim.state.parts.mounts[part]->carrier));
    }
    if (wanted >= PartPhase::debris && phase() < PartPhase::debris) {
        sim.parts.tear_off(part, 0);
    }
    if (wanted == PartPhase::gone && phase() == PartPhase::debris) {
        sim.debris.expire(*sim.state.debris.find(part));
    }
}

void match_wheels(Simulation& sim, Index body, const Revision& revision) {
    for (std::uint32_t wheel = 0; wheel < sim.entities.def(body).wheel_anchors.size(); ++wheel) {
        const auto wanted = std::ranges::find(revision.wheels, wheel, &LostWheel::wheel);
        if (wanted != revision.wheels.end() && !lost_wheel(sim, body, wheel) && sim.cars.can_lose_wheels(body)) {
            const bool is_own = sim.entities.def(body).has_wheel(wheel);
            sim.debris.lose_wheel(is_own ? body : sim.entities.offcut_of(body).value_or(body), wheel);
        }
        if (const std::optional<Index> loose = lost_wheel(sim, body, wheel); loose && wanted == revision.wheels.end()) {
            sim.editor.despawn(*loose);
        } else if (loose) {
            sim.entities.replicas.put(*loose, 0);
            date_debris(sim, *loose, revision, wanted->torn_at);
        }
    }
    std::erase_if(sim.state.debris.lost_wheels.edit(body), [&](Entity wheel) { return !sim.entities.exists(wheel); });
}

/// Completes the damage in a revision, or refuses what does not fit the replica.
Status fit(const Simulation& sim, Index body, Revision& revision) {
    const std::vector<Index> parts = sim.state.parts.of_whole(body, sim.entities);
    const std::optional<Index> offcut = sim.entities.offcut_of(body);
    const bool has_offcut = revision.tear && revision.tear->offcut;
    CRUMPLE_TRY(expect(revision.parts.size() == parts.size(), "parts"));
    CRUMPLE_TRY(within("scars", finish_loading_damage(revision.damage, body, sim.entities)));
    if (has_offcut) {
        CRUMPLE_TRY(within("tear", finish_loading_damage(*revision.tear->offcut, offcut.value_or(body), sim.entities)));
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        auto& [mount, damage, torn_at, is_on_offcut] = revision.parts[i];
        const world::EntityDef& part = sim.entities.def(parts[i]);
        CRUMPLE_TRY(within(part.name, expect(has_offcut || !is_on_offcut, "is_on_offcut")));
        mount.carrier = is_on_offcut ? offcut.value_or(body) : body;
        mount.rest = sim.state.parts.mounts[parts[i]]->rest;
        CRUMPLE_TRY(within(part.name, check_phase(mount, part, sim.entities.def(body))));
        CRUMPLE_TRY(within(part.name, finish_loading_damage(damage, parts[i], sim.entities)));
    }
    return {};
}

/// Tears or mends the replica as its owner has. A refusal changes nothing.
Status match_tear(Simulation& sim, Index body, const Revision& revision) {
    const world::DefPtr def = sim.entities.shared_def(body);
    const std::optional<TornBody>& wanted = revision.tear;
    const bool has_offcut = sim.entities.offcut_of(body).has_value();
    if (wanted ? def->tear && def->tear->section == wanted->section && has_offcut == wanted->offcut.has_value()
               : !def->tear) {
        return {};
    }
    Revision trial = revision;
    CRUMPLE_TRY(fit(sim, body, trial));
    world::Tearing::Halves halves;
    if (wanted) {
        CRUMPLE_TRY_ASSIGN(halves, within("tear", sim.tearing.halves_of(body, wanted->section)));
    }
    // A replica that only loses its offcut has not torn again.
    const bool was_torn = def->tear.has_value();
    const std::size_t events = sim.events.list.size();
    sim.editor.mend(body);
    if (wanted) {
        const Index offcut = sim.tearing.split(body, halves);
        sim.entities.replicas.put(offcut, 0);
        sim.state.structures.restart(offcut, sim.entities);
        if (!wanted->offcut) {
            sim.editor.despawn(offcut);
        }
        sim.events.list.resize(was_torn || !wanted->offcut ? events : sim.events.list.size());
    }
    return {};
}

Status take_damage(Simulation& sim, Index body, Revision& revision) {
    CRUMPLE_TRY(match_tear(sim, body, revision));
    CRUMPLE_TRY(fit(sim, body, revision));
    const auto set_damage = [&](Index index, const world::BodyDamage& damage) {
        sim.state.damage.bodies.set(index, damage);
        sim.entities.replicas.put(index, static_cast<std::int64_t>(revision.frame - sim.globals.frame));
    };
    const std::vector<Index> parts = sim.state.parts.of_whole(body, sim.entities);
    const std::optional<Index> offcut = sim.entities.offcut_of(body);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const world::Mount& wanted = revision.parts[i].mount;
        if (wanted.phase < sim.state.parts.mounts[parts[i]]->phase) {
            sim.parts.reattach(parts[i]);
        }
        if (wanted.carrier != sim.state.parts.mounts[parts[i]]->carrier) {
            sim.parts.hand_over(parts[i], wanted.carrier);
        }
    }
    const world::Fractures fractures = sim.state.damage.bodies[body].fractures;
    set_damage(body, revision.damage);
    if (offcut) {
        set_damage(*offcut, *revision.tear->offcut);
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        advance_part(sim, parts[i], revision.parts[i].mount.phase);
        sim.state.parts.mounts.set(parts[i], revision.parts[i].mount);
        set_damage(parts[i], revision.parts[i].damage);
        date_debris(sim, parts[i], revision, revision.parts[i].torn_at);
    }
    sim.panes.report_since(body, fractures);
    match_wheels(sim, body, revision);
    sim.cars.apply_damage_effects(body);
    sim.bodies.refit(body);
    if (offcut) {
        sim.cars.apply_damage_effects(*offcut);
        sim.bodies.refit(*offcut);
    }
    return {};
}

} // namespace

Entity Replica::entity(const Simulation& sim) const {
    return sim.entities.exists(*entity_) && !sim.entities.owns(entity_->index) ? *entity_ : Entity{};
}

Result<NoticeKind> Replica::revise(Simulation& sim, ReadRevision read) {
    const Entity before = entity(sim);
    const bool is_defined =
        before && read.definition == definition_ && fingerprint_of(sim, before.index).defs == as_revised_.defs;
    CRUMPLE_TRY(is_defined ? take_damage(sim, before.index, read.revision) : redefine(sim, read.revision));
    definition_ = read.definition;
    as_revised_ = fingerprint_of(sim, entity_->index);
    is_outdated_ = false;
    if (!before) {
        return NoticeKind::spawned;
    }
    return is_defined ? NoticeKind::damaged : NoticeKind::redefined;
}

Status Replica::redefine(Simulation& sim, Revision& revision) {
    world::Saved undo;
    sim.save(undo);
    const std::size_t events = sim.events.list.size();
    const Result<Entity> made = define(sim, entity(sim), revision);
    Status status = made ? take_damage(sim, made->index, revision) : made.error();
    sim.events.list.resize(events); // Parts that the revision has already lost give no events.
    if (!status) {
        sim.restore(undo);
        return status;
    }
    sim.view.looks.prepare(made->index);
    entity_ = std::make_shared<Entity>(*made);
    std::erase_if(sim.claimed_replicas, [](const auto& claim) { return claim.expired(); });
    sim.claimed_replicas.push_back(entity_);
    return {};
}

void Replica::check_after_restore(const Simulation& sim) {
    // A restore rolls handles back too, so this one may now refer to another body.
    const Entity found = entity(sim);
    if (found && sim.entities.def(found.index).name == as_revised_.defs[0]->name) {
        is_outdated_ = fingerprint_of(sim, found.index) != as_revised_;
    } else {
        *entity_ = {};
    }
}

void Replica::remove(Simulation& sim) {
    if (entity(sim)) {
        sim.editor.despawn(entity_->index);
    }
    *this = {};
}

void remove_unclaimed_replicas(Simulation& sim) {
    std::set<Entity> claimed;
    for (const std::weak_ptr<const Entity>& claim : sim.claimed_replicas) {
        claimed.insert(claim.expired() ? Entity{} : *claim.lock());
    }
    for (const Index index : std::vector(sim.entities.replicas.indices())) {
        // Parts, wheels and offcuts go with their bodies.
        const Entity entity = sim.entities.entity(index);
        if (entity && sim.entities.def(index).is_solid() && !sim.debris.has(index) &&
            !sim.entities.def(index).is_offcut() && !claimed.contains(entity)) {
            sim.editor.despawn(index);
        }
    }
}

} // namespace crumple::net
