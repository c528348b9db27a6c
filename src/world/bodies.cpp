#include "world/bodies.hpp"

#include "world/debris.hpp"
#include "world/health.hpp"
#include "world/parts.hpp"
#include "world/structures.hpp"
#include "world/vessels.hpp"

namespace crumple::world {
namespace {

/// The inertia shrinks in proportion, which keeps it physical whatever the description.
MassProperties without_wheel(const MassProperties& vehicle, const Wheel& wheel) {
    MassProperties rest = with_mass(vehicle, vehicle.mass - wheel.mass);
    rest.center += (vehicle.center - wheel.center) * (wheel.mass / rest.mass);
    return rest;
}

bool is_bent(const Object& object) {
    return object.scars.lattice && (!object.record->recipe || object.scars.lattice->deepest() > 0);
}

physics::BodyDef present_def(const Simulation& sim, Index index) {
    physics::BodyDef def = assembled_def(sim, index, is_bent(sim.object(index)));
    def.ghost = awake_structure(sim, index) != nullptr;
    if (const auto& wreck = sim.object(index).scars.wreck; wreck && wreck->squeeze != Affine{}) {
        def.mass = soft::squeezed(def.mass, wreck->squeeze);
    }
    return def;
}

void match_wheels(Simulation& sim, Index index, const physics::Motion& motion) {
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        const Quat to_chassis = inverse(motion.pose.rotation);
        vehicle::match_velocity(sim.state.fleet[*slot], slot->lane, to_chassis * motion.linear_velocity,
                                to_chassis * motion.angular_velocity);
    }
}

} // namespace

physics::Motion motion_of(const Simulation& sim, Index index) {
    if (sim.scene->has_body(index)) {
        return sim.scene->motion(index);
    }
    if (sim.state.traffic.has(index)) {
        return motion_of(sim.state.traffic[index]);
    }
    const Object& object = sim.object(index);
    if (!object.mount || object.mount->phase != PartPhase::attached) {
        return {object.pose};
    }
    const Index carrier = object.mount->carrier;
    const physics::Motion carried = motion_of(sim, carrier);
    const Pose pose = carried.pose * pose_on_carrier(sim, index);
    return {pose, velocity_at(sim, carrier, pose * object.record->body->mass.center), carried.angular_velocity};
}

MassProperties present_mass(const Simulation& sim, Index index) {
    if (sim.scene->has_body(index)) {
        return sim.scene->def(index).mass;
    }
    const Object& object = sim.object(index);
    MassProperties mass = object.record->body ? object.record->body->mass : MassProperties{};
    if (object.scars.damage) {
        for (const Index part : object.parts) {
            if (const Mount& mount = *sim.object(part).mount; mount.phase == PartPhase::attached) {
                mass = combined(mass, placed(sim.record(part).body->mass, mount.rest));
            }
        }
    }
    return mass;
}

Vec3 velocity_at(const Simulation& sim, Index body, Vec3 point) {
    const physics::Motion motion = motion_of(sim, body);
    return motion.linear_velocity +
           cross(motion.angular_velocity, point - motion.pose * present_mass(sim, body).center);
}

physics::BodyDef assembled_def(const Simulation& sim, Index index, bool bent) {
    const Object& object = sim.object(index);
    physics::BodyDef def = *object.record->body;
    if (bent) {
        def.colliders[0].solid = object.scars.lattice->solid();
        def.colliders[0].pose = {};
        def.colliders.resize(object.record->recipe ? 1 : def.colliders.size());
    }
    if (!object.scars.damage) {
        return def;
    }
    for (std::size_t i = 0; i < object.scars.damage->wheels.size(); ++i) {
        if (!object.scars.damage->wheels[i].attached) {
            def.mass = without_wheel(def.mass, wheel_of(*object.record, i));
        }
    }
    for (const Index part : object.parts) {
        const Mount& mount = *sim.object(part).mount;
        if (mount.phase == PartPhase::attached) {
            const physics::BodyDef& part_def = *sim.record(part).body;
            const physics::Collider& collider = part_def.colliders[0];
            Pose pose = mount.rest * collider.pose;
            pose.position += object.scars.lattice ? shift_by_dents(sim, part) : Vec3{};
            def.colliders.push_back({collider.solid, pose, def.colliders[0].material});
            def.mass = combined(def.mass, placed(part_def.mass, mount.rest));
        }
    }
    return def;
}

void fit_vehicle(Simulation& sim, Index index, const physics::BodyDef& def) {
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        Bounds hull;
        for (const physics::Collider& collider : def.colliders) {
            hull = merged(hull, to_affine(collider.pose) * physics::bounds(*collider.solid));
        }
        sim.state.fleet.set_chassis(*slot, def.mass, hull);
    }
}

MassProperties mass_as_built(const Simulation& sim, Index index) { return assembled_def(sim, index, false).mass; }

void build_body(Simulation& sim, Index index, const physics::Motion& motion) {
    Object& object = sim.edit(index);
    const Record& record = *object.record;
    if (const VehicleDesc* desc = record.vehicle()) {
        object.vehicle = sim.state.fleet.add(*desc, record.tire_files, index);
    }
    launch(sim, index, motion.pose);
    renew_scars(sim, index);
    restart_structure(sim, index);
    const physics::BodyDef def = with_water_aboard(sim, index, present_def(sim, index));
    const bool fixed = def.kind == BodyKind::fixed;
    sim.scene->add_body(index, def, fixed ? physics::Motion{motion.pose} : motion);
    fit_vehicle(sim, index, def);
    if (motion.linear_velocity != Vec3{}) {
        match_wheels(sim, index, motion);
    }
    object.pose = {};
}

void destroy_body(Simulation& sim, Index index) {
    Object& object = sim.edit(index);
    object.pose = sim.scene->motion(index).pose;
    object.scars = {};
    if (object.vehicle) {
        sim.state.fleet.remove(*object.vehicle);
        object.vehicle.reset();
    }
    scrap(sim, index);
    sim.state.episodes.forget(index);
    forget_structure(sim, index);
    sim.scene->remove_body(index);
}

void refit_body(Simulation& sim, Index index) {
    if (sim.record(index).is_dynamic()) {
        const physics::BodyDef def = with_water_aboard(sim, index, present_def(sim, index));
        sim.scene->change_body(index, def);
        fit_vehicle(sim, index, def);
    }
}

void move_body(Simulation& sim, Index index, const physics::Motion& motion) {
    if (sim.state.traffic.has(index)) {
        place(sim.state.traffic[index], motion.pose);
        set_velocity(sim.state.traffic[index], motion.linear_velocity, motion.angular_velocity);
        apply_wear(sim, index);
        return;
    }
    const Pose from_world = inverse(sim.scene->motion(index).pose);
    sim.scene->set_motion(index, motion);
    forget_wake(sim, index);
    for (const Index part : sim.object(index).parts) {
        if (sim.object(part).mount->phase == PartPhase::swinging) {
            Pose pose = motion.pose * (from_world * sim.scene->motion(part).pose);
            pose.rotation = normalized(pose.rotation);
            const Vec3 velocity = velocity_at(sim, index, pose * sim.record(part).body->mass.center);
            sim.scene->set_motion(part, {pose, velocity, motion.angular_velocity});
        }
    }
}

void set_motion(Simulation& sim, Index index, const physics::Motion& motion) {
    move_body(sim, index, motion);
    match_wheels(sim, index, motion);
}

} // namespace crumple::world
