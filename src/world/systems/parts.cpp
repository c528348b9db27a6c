#include "world/systems/parts.hpp"

#include "assets/baking.hpp"
#include "models/deform/hull.hpp"

namespace crumple::world {
namespace {

/// m. How far a loose part's collider or hinge may be from the dented metal.
constexpr float dent_tolerance = 0.02f;

} // namespace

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
    store.hulls.erase(part);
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

// The hinge goes where the dent that is now forming will leave it.
physics::JointDef Parts::hinge_joint(Index part) const {
    // A hinge gives way long before it could carry its car, so an open part is neither a prop nor a ram.
    constexpr float yield_torque = 20; // Times that of the part's weight.
    constexpr float yield_force = 150; // Times its weight.
    constexpr float opening_speed = 2; // rad/s
    const EntityDef& def = entities.def(part);
    const DetachablePart& desc = *def.components.part;
    const Mount& mount = *store.mounts[part];
    const PartHinge hinge = dents.hinge_of(part);
    const Pose frame{hinge.anchor, hinge_frame(hinge.axis)};
    const Pose on_carrier{mount.rest.position + dents.part_shift(part, Dents::When::once_formed), mount.rest.rotation};
    const float weight = desc.mass * standard_gravity;
    const float moment = weight * length(cross(hinge.axis, def.body->mass.center - hinge.anchor));

    physics::JointDef joint{JointKind::hinge, part, mount.carrier, frame, on_carrier * frame, Vec2{0, hinge.max_angle}};
    joint.friction_torque = 0.15f * moment;
    // The solver's force is an impulse over one step, and a part's is over the nominal duration.
    joint.break_force = desc.break_force * damage::nominal_duration / globals.dt();
    joint.yield_torque = yield_torque * weight * length(half_extents(def.hull));
    joint.yield_force = yield_force * weight;
    joint.break_angle = 0.7f;
    joint.break_distance = 0.2f;
    if (hinge.min_angle > 0) {
        joint.motor = JointMotor{opening_speed, 2 * moment};
    }
    return joint;
}

void Parts::unlatch(Index part, float force) {
    constexpr float least_opening_time = 0.2f; // s
    const EntityDef& def = entities.def(part);
    const DetachablePart& desc = *def.components.part;
    const Index carrier = store.mounts[part]->carrier;
    if (desc.hinge->either_end) {
        const auto pushed = [&](float side) {
            const Vec3 end = store.mounts[part]->rest * scaled(desc.hinge->anchor, {side, 1, 1});
            return length_squared(dents.displacement(part, end, Dents::When::once_formed));
        };
        store.mounts.edit(part)->mirrored = pushed(-1) < pushed(1);
    }
    const PartHinge hinge = dents.hinge_of(part);
    const physics::JointDef joint = hinge_joint(part);
    physics::Motion motion = scene.motion(carrier);
    motion.pose = motion.pose * joint.frame_b * inverse(joint.frame_a);
    motion.linear_velocity = motions.velocity_at(carrier, motion.pose * def.body->mass.center);

    // The latch lets go with a spring, which moves the part's middle at its detach speed.
    const Vec3 axis = motion.pose.rotation * hinge.axis;
    const Vec3 swing = cross(axis, motion.pose.rotation * (def.body->mass.center - hinge.anchor));
    const float rate =
        std::min(desc.detach_speed / std::max(length(swing), 0.2f), hinge.max_angle / least_opening_time);
    motion.linear_velocity += swing * rate;
    motion.angular_velocity += axis * rate;

    set_loose(part, PartPhase::swinging, motion);
    scene.add_joint(part, joint);
    events.emit(EventKind::part_unlatched, entities.entity(part), entities.entity(carrier)).force = force;
    shed_fittings(part);
}

// A door's mirror would be left in the air.
void Parts::shed_fittings(Index panel) {
    const auto box_of = [&](Index part) { return to_affine(store.mounts[part]->rest) * entities.def(part).hull; };
    const DetachablePart& desc = *entities.def(panel).components.part;
    if (!desc.hinge || !entities.owns(panel)) {
        return;
    }
    for (const Index part : store.carried[store.mounts[panel]->carrier]) {
        const DetachablePart& fitting = *entities.def(part).components.part;
        if (store.is_in(PartPhase::attached, part) && !fitting.hinge && 2 * fitting.mass < desc.mass &&
            overlap(box_of(part), grown(box_of(panel), dent_tolerance))) {
            tear_off(part, 0);
        }
    }
}

std::vector<Vec3> Parts::dented_corners(Index part) const {
    const physics::BodyDef& body = *entities.def(part).body;
    const Pose rest = store.mounts[part]->rest;
    const Vec3 shift = dents.part_shift(part, Dents::When::once_formed);
    std::vector<Vec3> corners = physics::triangles(*body.colliders[0].solid).vertices;
    deform::remove_duplicates(corners);
    for (Vec3& corner : corners) {
        corner = body.colliders[0].pose * corner;
        corner += inverse(rest.rotation) * (dents.displacement(part, rest * corner, Dents::When::once_formed) - shift);
    }
    return corners;
}

bool Parts::fit_to_dents(Index part, physics::BodyDef& body) {
    std::vector<Vec3> corners = dented_corners(part);
    physics::Collider& collider = body.colliders[0];
    const Bounds was = to_affine(collider.pose) * physics::bounds(*collider.solid);
    const Bounds now = assets::bounds_of(corners);
    if (contains(grown(was, dent_tolerance), now) && contains(grown(now, dent_tolerance), was)) {
        return false;
    }
    const Result<physics::SolidPtr> hull = deform::hull_of(std::move(corners));
    if (hull) {
        collider = {*hull, {}, collider.material, collider.tag};
        body.mass = with_mass(physics::unit_mass(**hull), body.mass.mass);
        store.hulls.set(part, physics::hull_points(**hull));
    }
    return static_cast<bool>(hull);
}

void Parts::set_loose(Index part, PartPhase phase, const physics::Motion& motion) {
    store.mounts.edit(part)->phase = phase;
    let_go.push_back(part);
    physics::BodyDef body = *entities.def(part).body;
    body.ignored = store.mounts[part]->carrier;
    fit_to_dents(part, body);
    bodies.refit(body.ignored);
    scene.add_body(part, body, motion);
}

void Parts::follow_dents(Index part) {
    physics::JointDef joint = scene.joint(part);
    const Vec3 anchor = dents.held_at(part) + dents.part_shift(part, Dents::When::once_formed);
    if (const Vec3 slip = anchor - joint.frame_b.position; length(slip) > dent_tolerance) {
        physics::Motion motion = scene.motion(part);
        motion.pose.position += scene.motion(joint.b).pose.rotation * slip;
        joint.frame_b.position = anchor;
        scene.set_motion(part, motion);
        scene.change_joint(part, joint);
    }
    if (physics::BodyDef body = scene.def(part); fit_to_dents(part, body)) {
        scene.change_body(part, body);
    }
}

void Parts::step(const Joints& joints) {
    constexpr std::uint64_t steps_between_looks = 8;
    std::vector<Index> swinging;
    std::ranges::copy_if(scene.moving_bodies(), std::back_inserter(swinging), [&](Index body) {
        return store.is_in(PartPhase::swinging, body) && scene.is_awake(body) && scene.has_joint(body);
    });
    for (const Index part : swinging) {
        const PartHinge& hinge = *entities.def(part).components.part->hinge;
        const float least = std::min(hinge.min_angle, 0.9f * hinge.max_angle);
        if (scene.joint(part).motor && joints.state(part).angle >= least) {
            physics::JointDef joint = scene.joint(part);
            joint.motor.reset();
            joint.limits->x = least;
            scene.change_joint(part, joint);
        }
        if (bodies.structures.awake.contains(store.mounts[part]->carrier) ||
            (globals.frame + part) % steps_between_looks == 0) {
            follow_dents(part);
        }
    }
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
    shed_fittings(part);
}

void Parts::expire(Index part) {
    entities.poses.set(part, motions.pose(part));
    store.mounts.edit(part)->phase = PartPhase::gone;
    damage.bodies.erase(part);
    remove_loose_body(part);
}

} // namespace crumple::world
