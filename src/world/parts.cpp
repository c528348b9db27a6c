#include "world/parts.hpp"

#include "core/error.hpp"
#include "world/bodies.hpp"
#include "world/debris.hpp"
#include "world/editing.hpp"
#include "world/joints.hpp"

#include <limits>

namespace crumple::world {
namespace {

/// Dents take a moment to form.
enum class When { now, in_the_end };

Vec3 displacement_by(const Simulation& sim, const Record& body, const Scars& scars, Vec3 point, When when,
                     const std::optional<DeformDesc>& overrides = {}) {
    if (scars.lattice) {
        return scars.lattice->displacement_at(point);
    }
    if (!scars.damage || scars.damage->impacts.empty()) {
        return {};
    }
    deform::Dents dents = dents_of(sim, body, scars, overrides ? *overrides : body.damage->deform);
    dents.frame = when == When::now ? dents.frame : std::numeric_limits<std::uint64_t>::max();
    return displacement_at(dents, point);
}

/// In its carrier's frame, at rest.
Vec3 held_at(const Simulation& sim, Index part) {
    const Record& record = sim.record(part);
    const std::optional<PartHinge>& hinge = record.components.part->hinge;
    return sim.object(part).mount->rest * (hinge ? hinge->anchor : center(record.hull));
}

Vec3 shift_at(const Simulation& sim, Index part, When when) {
    const Record& carrier = sim.record(sim.object(part).mount->carrier);
    return displacement_by(sim, carrier, scars_shown_by(sim, part), held_at(sim, part), when);
}

/// Takes away the body and the hinge that a part has once it is no longer attached.
void remove_loose_body(Simulation& sim, Index part) {
    if (sim.scene->has_joint(part)) {
        sim.scene->remove_joint(part);
    }
    if (sim.scene->has_body(part)) {
        sim.scene->remove_body(part);
    }
    sim.state.episodes.forget(part);
    forget_debris(sim, part);
}

void unlatch(Simulation& sim, Index part, float force) {
    const DetachablePart& desc = *sim.record(part).components.part;
    const PartHinge& hinge = *desc.hinge;
    const Index carrier = sim.object(part).mount->carrier;
    const Pose frame{hinge.anchor, hinge_frame(hinge.axis)};
    // The hinge goes where the dent that is now forming will leave it.
    const Pose rest = sim.object(part).mount->rest;
    const Pose on_carrier{rest.position + shift_at(sim, part, When::in_the_end), rest.rotation};
    physics::Motion motion = sim.scene->motion(carrier);
    motion.pose = motion.pose * on_carrier;
    motion.linear_velocity = velocity_at(sim, carrier, motion.pose * sim.record(part).body->mass.center);

    // The latch lets go with a spring, which moves the part's middle at its detach speed.
    const Vec3 axis = motion.pose.rotation * normalized(hinge.axis);
    const Vec3 swing = cross(axis, motion.pose.rotation * (sim.record(part).body->mass.center - hinge.anchor));
    const float rate = desc.detach_speed / std::max(length(swing), 0.2f);
    motion.linear_velocity += swing * rate;
    motion.angular_velocity += axis * rate;

    set_loose(sim, part, PartPhase::swinging, motion);
    const float stiction = 0.15f * desc.mass * standard_gravity * length(swing);
    // The solver's force is an impulse over one step, and a part's is over the nominal duration.
    const float break_force = desc.break_force * damage::nominal_duration / sim.dt();
    sim.scene->add_joint(part, {JointKind::hinge, part, carrier, frame, on_carrier * frame, Vec2{0, hinge.max_angle},
                                stiction, break_force});
    sim.emit(EventKind::part_unlatched, sim.entity(part), sim.entity(carrier)).force = force;
}

} // namespace

Status check_part(const Simulation& sim, const Record& record, Entity self) {
    const Entity carrier = record.components.part->vehicle;
    CRUMPLE_TRY(within("DetachablePart.vehicle", resolve(sim, carrier)));
    if (carrier == self || !sim.record(carrier.index).can_carry_parts()) {
        return fail(ErrorCode::damage_desc, "DetachablePart.vehicle",
                    "'{}' has no Vehicle or Dynamic body to carry a part", sim.record(carrier.index).name);
    }
    CRUMPLE_TRY(within("DetachablePart.vehicle", check_lasting(sim, carrier.index)));
    CRUMPLE_TRY(within("DetachablePart.vehicle", check_owned(sim, carrier.index)));
    physics::BodyDef laden = *sim.record(carrier.index).body;
    laden.colliders.push_back(record.body->colliders[0]);
    for (const Index part : sim.object(carrier.index).parts) {
        if (sim.entity(part) != self) {
            laden.colliders.push_back(sim.record(part).body->colliders[0]);
        }
    }
    return within("DetachablePart", physics::check(laden));
}

Status check_parts_on(const Simulation& sim, const Record& changed, Index carrier) {
    if (const std::vector<Index>& parts = sim.object(carrier).parts; !parts.empty() && !changed.can_carry_parts()) {
        return fail(ErrorCode::damage_desc, "",
                    "'{}' must keep a Vehicle or Dynamic body to carry its part '{}'; remove the part first",
                    changed.name, sim.record(parts.front()).name);
    }
    return {};
}

void mount_part(Simulation& sim, Index part, const Pose& rest) {
    const Index carrier = sim.record(part).components.part->vehicle.index;
    sim.edit(part).mount = Mount{carrier, {rest.position, normalized(rest.rotation)}};
    sim.edit(part).pose = {};
    std::vector<Index>& parts = sim.edit(carrier).parts;
    parts.insert(std::ranges::lower_bound(parts, part), part);
    refit_body(sim, carrier);
}

void unmount_part(Simulation& sim, Index part) {
    const Pose pose = motion_of(sim, part).pose;
    remove_loose_body(sim, part);
    Object& object = sim.edit(part);
    const Index carrier = object.mount->carrier;
    object.mount.reset();
    object.scars = {};
    object.pose = pose;
    std::erase(sim.edit(carrier).parts, part);
    refit_body(sim, carrier);
}

void reattach_part(Simulation& sim, Index part) {
    remove_loose_body(sim, part);
    Object& object = sim.edit(part);
    object.mount = Mount{object.mount->carrier, object.mount->rest};
    object.scars = {};
    object.pose = {};
}

void latch_parts(Simulation& sim, Index carrier) {
    for (const Index part : sim.edit(carrier).parts) {
        if (sim.object(part).mount->phase == PartPhase::swinging) {
            remove_loose_body(sim, part);
            sim.edit(part).mount->phase = PartPhase::attached;
        }
    }
}

deform::Dents dents_of(const Simulation& sim, const Record& body, const Scars& scars, const DeformDesc& desc) {
    const auto impacts = scars.damage ? std::span(scars.damage->impacts) : std::span<const Impact>();
    return {impacts, desc, body.hull, sim.state.frame + scars.lead, sim.dt()};
}

const Scars& scars_shown_by(const Simulation& sim, Index index) {
    const std::optional<Mount>& mount = sim.object(index).mount;
    return sim.object(mount && mount->phase <= PartPhase::swinging ? mount->carrier : index).scars;
}

Vec3 shift_by_dents(const Simulation& sim, Index part) { return shift_at(sim, part, When::now); }

Vec3 wheel_shift(const Simulation& sim, Index vehicle, const WheelTelemetry& wheel,
                 const std::optional<DeformDesc>& overrides) {
    const Object& object = sim.object(vehicle);
    const auto at = [&](float ahead) {
        return displacement_by(sim, *object.record, object.scars, wheel.local_center + Vec3{0, 0, ahead}, When::now,
                               overrides);
    };
    const Vec3 mean = mix(at(wheel.radius), at(-wheel.radius), 0.5f);
    return {mean.x, 0, mean.z};
}

Vec3 hinge_slip(const Simulation& sim, Index part) {
    const std::optional<Mount>& mount = sim.object(part).mount;
    if (!mount || mount->phase != PartPhase::swinging) {
        return {};
    }
    return sim.scene->motion(mount->carrier).pose * (held_at(sim, part) + shift_by_dents(sim, part)) -
           sim.scene->motion(part).pose * sim.record(part).components.part->hinge->anchor;
}

float standoff(const Simulation& sim, Index carrier, const damage::Strike& strike) {
    const auto outermost = [&](const Bounds& box) {
        return dot(half_extents(box), abs(strike.direction)) - dot(center(box), strike.direction);
    };
    float proud = 0;
    for (const Index part : sim.object(carrier).parts) {
        const Mount& mount = *sim.object(part).mount;
        const Bounds box = to_affine(mount.rest) * sim.record(part).hull;
        if (mount.phase == PartPhase::attached && strike.share_at(swept(box, shift_by_dents(sim, part)), 0) > 0) {
            proud = std::max(proud, outermost(box) - outermost(sim.record(carrier).hull));
        }
    }
    return sim.record(carrier).damage ? proud : 0;
}

Pose pose_on_carrier(const Simulation& sim, Index part) {
    const Mount& mount = *sim.object(part).mount;
    const Record& record = sim.record(part);
    const Pose shifted{mount.rest.position + shift_by_dents(sim, part), mount.rest.rotation};
    if (mount.load == 0 || record.components.part->hinge) {
        return shifted;
    }
    // It hangs from one end, turning about the direction in which it faces.
    const Record& carrier = sim.record(mount.carrier);
    const float droop = carrier.damage->loose_tilt * mount.load / record.components.part->break_impulse;
    const Vec3 middle = shifted * center(record.hull);
    const Vec3 outwards = middle - center(carrier.hull);
    const Quat tilt = rotation_about(normalized({outwards.x, 0, outwards.z}, {0, 0, 1}), droop);
    const Vec3 sag{0, -droop * length(half_extents(record.hull)), 0};
    return {middle + sag + tilt * (shifted.position - middle), tilt * shifted.rotation};
}

void load_part(Simulation& sim, Index part, float impulse, bool tiring) {
    const Mount before = *sim.object(part).mount;
    if (impulse <= 0 || before.phase > PartPhase::swinging) {
        return;
    }
    const DetachablePart& desc = *sim.record(part).components.part;
    const float force = impulse / damage::nominal_duration;
    const float load = before.load + (tiring ? impulse : 0);
    const auto exceeds = [&](float share) {
        return force > share * desc.break_force || load > share * desc.break_impulse;
    };
    if (exceeds(1)) {
        tear_off(sim, part, force);
        return;
    }
    // A hinge needs a rigid body to hang on, which an arcade car lacks.
    if (desc.hinge && before.phase == PartPhase::attached && sim.scene->has_body(before.carrier) &&
        exceeds(desc.hinge->latch)) {
        unlatch(sim, part, force);
    }
    if (tiring) {
        sim.edit(part).mount->load = load;
    }
}

void set_loose(Simulation& sim, Index part, PartPhase phase, const physics::Motion& motion) {
    Object& object = sim.edit(part);
    const Index carrier = object.mount->carrier;
    object.mount->phase = phase;
    physics::BodyDef def = *object.record->body;
    def.ignored = carrier;
    refit_body(sim, carrier);
    sim.scene->add_body(part, def, motion);
}

void tear_off(Simulation& sim, Index part, float force) {
    const Mount mount = *sim.object(part).mount;
    if (mount.phase == PartPhase::attached) {
        physics::Motion motion = motion_of(sim, part);
        const Vec3 middle = motion.pose * sim.record(part).body->mass.center;
        throw_clear(sim, mount.carrier, part, middle, sim.record(part).components.part->detach_speed, motion);
        set_loose(sim, part, PartPhase::debris, motion);
    } else {
        if (sim.scene->has_joint(part)) {
            sim.scene->remove_joint(part);
        }
        sim.edit(part).mount->phase = PartPhase::debris;
    }
    const Scars& dents = sim.edit(mount.carrier).scars;
    sim.edit(part).scars = {dents.damage, dents.lattice ? dents.lattice->without_collider() : dents.lattice, nullptr,
                            dents.lead};
    add_debris(sim, part, mount.carrier);
    Event& event = sim.emit(EventKind::part_detached, sim.entity(part), sim.entity(mount.carrier));
    event.force = force;
    event.point = sim.scene->motion(part).pose.position;
}

} // namespace crumple::world
