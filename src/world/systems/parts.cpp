#include "world/systems/parts.hpp"

#include "world/systems/joints.hpp"

namespace crumple::world {

Status Parts::check(const EntityDef& def, Entity self) const {
    const Entity carrier = def.components.part->vehicle;
    CRUMPLE_TRY(within("DetachablePart.vehicle", entities.resolve(carrier)));
    if (carrier == self || !entities.def(carrier.index).can_carry_parts()) {
        return fail(ErrorCode::damage_desc, "DetachablePart.vehicle",
                    "'{}' has no Vehicle or Dynamic body to carry a part", entities.def(carrier.index).name);
    }
    CRUMPLE_TRY(within("DetachablePart.vehicle", entities.check_not_torn_off(carrier.index)));
    return within("DetachablePart.vehicle", entities.check_owned(carrier.index));
}

Status Parts::check_carrier(const EntityDef& changed, Index carrier) const {
    if (const std::vector<Index>& carried = store.carried[carrier]; !carried.empty() && !changed.can_carry_parts()) {
        return fail(ErrorCode::damage_desc, "",
                    "'{}' must keep a Vehicle or Dynamic body to carry its part '{}'; remove the part first",
                    changed.name, entities.def(carried.front()).name);
    }
    return {};
}

// Takes away the body and the hinge that a part has once it is no longer attached.
void Parts::remove_loose_body(Index part) {
    if (scene.has_joint(part)) {
        scene.remove_joint(part);
    }
    if (scene.has_body(part)) {
        scene.remove_body(part);
    }
    damage.episodes.forget(part);
    debris.remove(part);
}

void Parts::mount(Index part, const Pose& rest) {
    const Index carrier = entities.def(part).components.part->vehicle.index;
    store.mounts.set(part, Mount{carrier, {rest.position, normalized(rest.rotation)}});
    entities.poses.erase(part);
    std::vector<Index>& carried = store.carried.edit(carrier);
    carried.insert(std::ranges::lower_bound(carried, part), part);
    bodies.refit(carrier);
}

void Parts::unmount(Index part) {
    const Index carrier = store.mounts[part]->carrier;
    entities.poses.set(part, motions.pose(part));
    remove_loose_body(part);
    store.mounts.erase(part);
    damage.bodies.erase(part);
    std::erase(store.carried.edit(carrier), part);
    bodies.refit(carrier);
}

void Parts::hand_over(Index part, Index carrier) {
    std::erase(store.carried.edit(std::exchange(store.mounts.edit(part)->carrier, carrier)), part);
    std::vector<Index>& carried = store.carried.edit(carrier);
    carried.insert(std::ranges::lower_bound(carried, part), part);
    auto def = std::make_shared<EntityDef>(entities.def(part));
    def->components.part->vehicle = entities.entity(carrier);
    def->hash = hash_def(*def);
    entities.redefine(part, std::move(def));
}

void Parts::reattach(Index part) {
    remove_loose_body(part);
    store.mounts.set(part, Mount{store.mounts[part]->carrier, store.mounts[part]->rest});
    damage.bodies.erase(part);
    entities.poses.erase(part);
}

void Parts::latch_all(Index carrier) {
    for (const Index part : store.carried[carrier]) {
        if (store.is_in(PartPhase::swinging, part)) {
            remove_loose_body(part);
            store.mounts.edit(part)->phase = PartPhase::attached;
        }
    }
}

void Parts::load(Index part, float impulse, bool fatigues) {
    const Mount before = *store.mounts[part];
    if (impulse <= 0 || before.phase > PartPhase::swinging) {
        return;
    }
    const DetachablePart& desc = *entities.def(part).components.part;
    const float force = impulse / damage::nominal_duration;
    const float total = before.load + (fatigues ? impulse : 0);
    const auto exceeds = [&](float share) {
        return force > share * desc.break_force || total > share * desc.break_impulse;
    };
    if (exceeds(1)) {
        tear_off(part, force);
        return;
    }
    // A hinge needs a rigid body to hang on.
    if (desc.hinge && before.phase == PartPhase::attached && scene.has_body(before.carrier) &&
        exceeds(desc.hinge->latch)) {
        unlatch(part, force);
    }
    if (fatigues) {
        store.mounts.edit(part)->load = total;
    }
}

void Parts::unlatch(Index part, float force) {
    const EntityDef& def = entities.def(part);
    const DetachablePart& desc = *def.components.part;
    const PartHinge& hinge = *desc.hinge;
    const Index carrier = store.mounts[part]->carrier;
    const Pose frame{hinge.anchor, hinge_frame(hinge.axis)};
    // The hinge goes where the dent that is now forming will leave it.
    const Pose rest = store.mounts[part]->rest;
    const Pose on_carrier{rest.position + dents.part_shift(part, Dents::When::once_formed), rest.rotation};
    physics::Motion motion = scene.motion(carrier);
    motion.pose = motion.pose * on_carrier;
    motion.linear_velocity = motions.velocity_at(carrier, motion.pose * def.body->mass.center);

    // The latch lets go with a spring, which moves the part's middle at its detach speed.
    const Vec3 axis = motion.pose.rotation * normalized(hinge.axis);
    const Vec3 swing = cross(axis, motion.pose.rotation * (def.body->mass.center - hinge.anchor));
    const float rate = desc.detach_speed / std::max(length(swing), 0.2f);
    motion.linear_velocity += swing * rate;
    motion.angular_velocity += axis * rate;

    set_loose(part, PartPhase::swinging, motion);
    const float stiction = 0.15f * desc.mass * standard_gravity * length(swing);
    // The solver's force is an impulse over one step, and a part's is over the nominal duration.
    const float break_force = desc.break_force * damage::nominal_duration / globals.dt();
    scene.add_joint(part, {JointKind::hinge, part, carrier, frame, on_carrier * frame, Vec2{0, hinge.max_angle},
                           stiction, break_force});
    events.emit(EventKind::part_unlatched, entities.entity(part), entities.entity(carrier)).force = force;
}

void Parts::set_loose(Index part, PartPhase phase, const physics::Motion& motion) {
    store.mounts.edit(part)->phase = phase;
    physics::BodyDef body = *entities.def(part).body;
    body.ignored = store.mounts[part]->carrier;
    bodies.refit(body.ignored);
    scene.add_body(part, body, motion);
}

// Its motion on the carrier, with a throw up and away, and a tumble.
physics::Motion Parts::thrown_clear(Index part) const {
    constexpr float tumble_per_speed = 1.5f; // rad/m
    const Index carrier = store.mounts[part]->carrier;
    const float speed = entities.def(part).components.part->detach_speed;
    physics::Motion motion = motions.of(part);
    const Vec3 outwards =
        motion.pose * entities.def(part).body->mass.center - motions.pose(carrier) * center(entities.def(carrier).hull);
    const Vec3 up = normalized(-globals.config.gravity);
    const std::uint64_t seed = (globals.frame * 0x10001 + part) * 3;
    motion.linear_velocity += normalized(normalized(outwards) * 0.6f + up) * speed;
    motion.angular_velocity += Vec3{noise(seed), noise(seed + 1), noise(seed + 2)} * (tumble_per_speed * speed);
    return motion;
}

void Parts::tear_off(Index part, float force) {
    const Index carrier = store.mounts[part]->carrier;
    if (store.is_in(PartPhase::attached, part)) {
        set_loose(part, PartPhase::debris, thrown_clear(part));
    } else {
        if (scene.has_joint(part)) {
            scene.remove_joint(part);
        }
        store.mounts.edit(part)->phase = PartPhase::debris;
    }
    const BodyDamage& of_carrier = damage.bodies[carrier];
    damage.bodies.set(
        part, {of_carrier.health, of_carrier.lattice ? of_carrier.lattice->without_collider() : of_carrier.lattice});
    debris.add(part, carrier, entities, globals.time);
    Event& event = events.emit(EventKind::part_detached, entities.entity(part), entities.entity(carrier));
    event.force = force;
    event.point = scene.motion(part).pose.position;
    panes.shatter(part);
}

void Parts::expire(Index part) {
    entities.poses.set(part, motions.pose(part));
    store.mounts.edit(part)->phase = PartPhase::gone;
    damage.bodies.erase(part);
    remove_loose_body(part);
}

} // namespace crumple::world
