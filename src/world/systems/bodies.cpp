#include "world/systems/bodies.hpp"

#include "world/limits.hpp"
#include "world/systems/debris_store.hpp"

namespace crumple::world {
namespace {

/// The inertia shrinks in proportion, which keeps it physical whatever the description.
MassProperties without_wheel(const MassProperties& vehicle, const LooseWheel& wheel) {
    MassProperties rest = with_mass(vehicle, vehicle.mass - wheel.mass);
    rest.center += (vehicle.center - wheel.center) * (wheel.mass / rest.mass);
    return rest;
}

} // namespace

// A vehicle's collider is cut away below, to clear kerbs.
bool Bodies::is_flush(Index part) const {
    constexpr float tolerance = 0.03f; // m
    const Mount& mount = *parts.mounts[part];
    const Bounds skin = grown(entities.def(mount.carrier).hull, tolerance);
    Bounds box = to_affine(mount.rest) * entities.def(part).hull;
    box.min.y = std::clamp(skin.min.y, box.min.y, box.max.y);
    return entities.def(part).components.part->hinge && contains(skin, box);
}

physics::BodyDef Bodies::assemble(Index index, bool bent) const {
    const EntityDef& def = entities.def(index);
    const auto& [health, lattice, plastic_state, fractures] = damage.bodies[index];
    physics::BodyDef body = *def.body;
    body.is_sprung = def.vehicle() != nullptr;
    if (bent) {
        body.colliders[0].solid = lattice->solid();
        body.colliders[0].pose = {};
        body.colliders.resize(def.structure_params ? 1 : body.colliders.size());
        for (physics::Collider& wheel : body.wheels) {
            wheel.pose.position += def.structure_params ? wheel_shift(def, *lattice, wheel.tag) : Vec3{};
        }
    }
    if (!health) {
        return body;
    }
    for (std::size_t i = 0; i < health->wheels.size(); ++i) {
        if (!health->wheels[i].attached && def.has_wheel(i)) {
            body.mass = without_wheel(body.mass, loose_wheel(def, i));
            std::erase_if(body.wheels, [&](const physics::Collider& wheel) { return wheel.tag == i; });
        }
    }
    for (const Index part : parts.carried[index]) {
        if (const Mount& mount = *parts.mounts[part]; mount.phase == PartPhase::attached) {
            const physics::BodyDef& of_part = *entities.def(part).body;
            if (!is_flush(part)) {
                Pose pose = mount.rest * of_part.colliders[0].pose;
                pose.position += lattice ? dents.part_shift(part) : Vec3{};
                body.colliders.push_back({of_part.colliders[0].solid, pose, body.colliders[0].material});
            }
            body.mass = combined(body.mass, placed(of_part.mass, mount.rest));
        }
    }
    return body;
}

physics::BodyDef Bodies::present_def(Index index) {
    const BodyDamage& own = damage.bodies[index];
    const bool is_bent = own.lattice && (!entities.def(index).structure_params || own.lattice->max_offset() > 0);
    physics::BodyDef body = assemble(index, is_bent);
    body.ghost = structures.awake.contains(index);
    if (own.plastic_state && own.plastic_state->mass_transform != Affine{}) {
        body.mass = structure::transformed_mass(body.mass, own.plastic_state->mass_transform);
    }
    body.mass = vessels.load(index, body.mass);
    return body;
}

void Bodies::build(Index index, const physics::Motion& motion) {
    const EntityDef& def = entities.def(index);
    if (!def.is_solid()) {
        entities.poses.set(index, motion.pose);
        return;
    }
    entities.poses.erase(index);
    if (def.is_arcade()) {
        arcade.add(index, motion);
        reset_damage(index);
        return;
    }
    vehicles.add(index);
    vessels.add(index, motion.pose);
    reset_damage(index);
    structures.restart(index, entities);
    const physics::BodyDef body = present_def(index);
    scene.add_body(index, body, body.kind == BodyKind::fixed ? physics::Motion{motion.pose} : motion);
    vehicles.fit(index, body);
    if (motion.linear_velocity != Vec3{}) {
        vehicles.match_wheels(index, motion);
    }
}

void Bodies::destroy(Index index) {
    damage.bodies.erase(index);
    damage.episodes.forget(index);
    if (arcade.has(index)) {
        arcade.remove(index);
        return;
    }
    vehicles.remove(index);
    vessels.remove(index);
    wading.drain(index);
    flotation.forget_last_step(index);
    structures.remove(index);
    scene.remove_body(index);
}

void Bodies::refit(Index index) {
    if (entities.def(index).is_dynamic()) {
        const physics::BodyDef body = present_def(index);
        scene.change_body(index, body);
        vehicles.fit(index, body);
    }
}

void Bodies::reset_damage(Index index) {
    damage.reset(index, entities.def(index));
    cars.apply_damage_effects(index);
}

void Bodies::restart(Index index) {
    damage.episodes.forget(index);
    vehicles.restart(index);
    cars.apply_damage_effects(index);
    wading.drain(index);
    if (entities.def(index).design) {
        vessels.add(index, scene.motion(index).pose);
        refit(index);
    }
}

void Bodies::move(Index index, const physics::Motion& motion) {
    if (arcade.has(index)) {
        arcade.set_motion(index, motion);
        cars.apply_damage_effects(index);
        return;
    }
    const Pose from_world = inverse(scene.motion(index).pose);
    vehicles.wake_supports(index);
    scene.set_motion(index, motion);
    vehicles.resettle(index);
    vessels.forget_last_step(index);
    flotation.forget_last_step(index);
    for (const Index part : parts.carried[index]) {
        if (parts.is_in(PartPhase::swinging, part)) {
            Pose pose = motion.pose * (from_world * scene.motion(part).pose);
            pose.rotation = normalized(pose.rotation);
            const Vec3 velocity = motions.velocity_at(index, pose * entities.def(part).body->mass.center);
            scene.set_motion(part, {pose, velocity, motion.angular_velocity});
            flotation.forget_last_step(part);
        }
    }
}

void Bodies::set_motion(Index index, const physics::Motion& motion) {
    move(index, motion);
    vehicles.match_wheels(index, motion);
}

void Bodies::set_velocity(Index index, Vec3 linear, Vec3 angular) {
    if (arcade.has(index)) {
        arcade::set_velocity(arcade.car(index), linear, angular);
    } else {
        const physics::Motion before = scene.motion(index);
        set_motion(index, {before.pose, linear, angular});
        vehicles.note_deck_change(index, before);
    }
}

void Bodies::apply_impulse(Index index, Vec3 impulse, std::optional<Vec3> point) {
    const physics::Motion before = motions.of(index);
    if (arcade.has(index)) {
        const Vec3 velocity = before.linear_velocity + impulse / motions.mass(index).mass;
        set_velocity(index, clamp(velocity, splat(velocity_range.min), splat(velocity_range.max)),
                     before.angular_velocity);
        return;
    }
    scene.apply_impulse(index, impulse, point.value_or(before.pose * scene.def(index).mass.center));
    vehicles.note_impulse(index, before);
}

} // namespace crumple::world
