#include "world/editor.hpp"

#include "world/defs/arcade_def.hpp"
#include "world/defs/compile.hpp"
#include "world/defs/route_def.hpp"
#include "world/defs/torn_def.hpp"

namespace crumple::world {
namespace {

Pose described_pose(const EntityDef& def) {
    const Transform3D transform = def.components.transform.value_or(Transform3D{});
    return {primitive_position(def.components).value_or(transform.position), normalized(transform.rotation)};
}

bool takes_other_nodes(const EntityDef& before, const EntityDef& after) {
    return after.cutout && (!before.cutout || before.cutout->middle != after.cutout->middle);
}

/// A vessel takes it once, when the entity becomes one.
Vec3 starting_velocity(const EntityDef& before, const EntityDef& after) {
    return after.design && !before.design ? after.design->desc.velocity : Vec3{};
}

/// Whether it gives a car a new body, a new structure or new health, none of which fits a piece.
bool renews_car(const EntityDef& before, const EntityDef& after, const Changes& changes) {
    return before.geometry != after.geometry || changes.has(Component::vehicle) || changes.has(Component::damage) ||
           changes.has_bending();
}

} // namespace

Status Editor::check(const EntityDef& def, Entity self, const Changes& changes) const {
    if (self) {
        CRUMPLE_TRY(joints.check_others(def, self.index));
        CRUMPLE_TRY(parts.check_carrier(def, self.index));
    }
    const EntityDef& driven = def.simulated_def();
    if (driven.vehicle() != nullptr && (!self || changes.has(Component::vehicle) || changes.has(Component::stand_in))) {
        CRUMPLE_TRY(within(def.as_vehicle ? "StandIn.vehicle.overrides" : "Vehicle.overrides",
                           check_tire_files(*driven.vehicle(), driven.tire_files)));
    }
    CRUMPLE_TRY(joints.check(def, self));
    if (def.components.path_driver && (!self || changes.has(Component::path_driver))) {
        CRUMPLE_TRY(drivers.check(*def.components.path_driver, self));
    }
    if (def.components.part && (!self || changes.has(Component::part))) {
        CRUMPLE_TRY(parts.check(def, self));
    }
    return {};
}

Index Editor::spawn(const DefPtr& def, const Pose* rest) {
    const Index index = state.entities.add(def);
    const Pose pose = described_pose(*def);
    bodies.build(index, {pose, starting_velocity({}, *def)});
    if (rest != nullptr) {
        parts.mount(index, *rest);
    } else if (def->components.part) {
        place_part(index, pose, def->components.transform.has_value(), {});
    }
    joints.add_missing(index);
    arcade.update(index);
    drivers.update(index, false);
    return index;
}

void Editor::change(Index index, const DefPtr& changed, Changes changes) {
    if (state.entities.def(index).tear && renews_car(state.entities.def(index), *changed, changes)) {
        repair(index);
    }
    const DefPtr before = state.entities.shared_def(index);
    const DefPtr def = torn_like(changed, *before);
    const std::optional<Mount> mount = state.parts.mounts[index];
    const bool moved = changes.has(Component::transform) || is_moved_by_primitive(*before, *def);
    // A model shape changes with the scale, and with its file.
    const bool reshaped = before->geometry != def->geometry;
    physics::Motion motion = motions.of(index);
    motion.pose = moved ? described_pose(*def) : motion.pose;
    motion.linear_velocity += starting_velocity(*before, *def);

    remove_replaced_joints(index, *def, changes, moved);
    const bool remount = moved || reshaped || changes.has(Component::part);
    if (mount && remount) {
        parts.unmount(index);
    }

    if (changes_arcade_model(*before, *def)) {
        switch_car(index, def, motion, changes);
    } else if (changes.has(Component::body) || changes.has(Component::vehicle) || changes.has(Component::vessel) ||
               (reshaped && def->has_own_body())) {
        rebuild(index, def, motion);
    } else {
        change_in_place(index, def, changes, moved ? std::optional(motion) : std::nullopt);
    }

    if (def->components.part && remount) {
        place_part(index, motion.pose, moved && def->components.transform,
                   takes_other_nodes(*before, *def) ? std::nullopt : mount);
    }
    joints.add_missing(index);
    arcade.update(index);
    drivers.update(index, !moved && same_path(*before, *def));
}

void Editor::apply_layers(Index index) {
    const physics::BodyDef& wanted = *state.entities.def(index).body;
    const auto change = [&](Index body, std::uint32_t layer) {
        physics::BodyDef def = scene.def(body);
        if (def.layer != layer || def.collides_with != wanted.collides_with) {
            def.layer = layer;
            def.collides_with = wanted.collides_with;
            bodies.vehicles.wake_supports(body);
            scene.change_body(body, def);
            bodies.vehicles.fit(body, def);
        }
    };
    change(index, wanted.layer);
    for (const Index part : state.parts.carried[index]) {
        if (scene.has_body(part)) {
            change(part, debris_layer);
        }
    }
    if (const std::optional<Index> offcut = state.entities.offcut_of(index)) {
        state.entities.redefine(*offcut, with_layers(state.entities.def(*offcut), wanted.layer, wanted.collides_with));
        apply_layers(*offcut);
    }
}

void Editor::despawn(Index index) {
    if (const std::optional<Index> offcut = state.entities.offcut_of(index)) {
        despawn(*offcut);
    } else if (state.entities.def(index).is_offcut()) {
        return_parts(index);
    }
    while (!state.parts.carried[index].empty()) {
        despawn(state.parts.carried[index].back());
    }
    if (state.parts.mounts[index]) {
        parts.unmount(index);
    }
    state.debris.remove(index);
    arcade.forget(index);
    if (scene.has_body(index)) {
        state.vehicles.fleet.forget_ground(index);
    }
    rebuild(index, std::make_shared<const EntityDef>(EntityDef{state.entities.def(index).name}), {});
    state.entities.remove(index);
    state.erase(index);
    removed.insert(index);
}

// The car keeps them as lost parts, for a repair to bring back. One with no VehicleDamage cannot have such.
void Editor::return_parts(Index offcut) {
    const Index car = state.entities.whole_of(offcut);
    while (state.entities.def(car).damage && !state.parts.carried[offcut].empty()) {
        const Index part = state.parts.carried[offcut].back();
        parts.expire(part);
        parts.hand_over(part, car);
    }
}

void Editor::mend(Index index) {
    if (const std::optional<Index> offcut = state.entities.offcut_of(index)) {
        for (const Index part : std::vector(state.parts.carried[*offcut])) {
            parts.reattach(part);
            parts.hand_over(part, index);
        }
        despawn(*offcut);
    }
    if (const EntityDef& def = state.entities.def(index); def.tear) {
        state.entities.redefine(index, mended(def));
    }
}

void Editor::repair(Index index) {
    mend(index);
    bodies.vessels.repair(index);
    bodies.wading.drain(index);
    recall_debris(index);
    state.damage.episodes.forget(index);
    bodies.reset_damage(index);
    state.structures.restart(index, state.entities);
    bodies.refit(index);
    const bool has_wheels = !state.entities.def(index).wheel_anchors.empty();
    events.emit(has_wheels ? EventKind::vehicle_repaired : EventKind::body_repaired, state.entities.entity(index))
        .body_health = 1;
}

void Editor::recall_debris(Index index) {
    for (const Index part : state.parts.carried[index]) {
        parts.reattach(part);
    }
    const std::vector<Entity> wheels = state.debris.lost_wheels[index];
    state.debris.lost_wheels.erase(index);
    for (const Entity wheel : wheels) {
        if (state.entities.exists(wheel)) {
            despawn(wheel.index);
        }
    }
}

// A joint of the list that is given again stays as it is, so that one can be added or removed without remaking the
// rest.
void Editor::remove_replaced_joints(Index holder, const EntityDef& def, const Changes& changes, bool moved) {
    for (const std::int32_t index : joint_indices(state.entities.def(holder).components)) {
        const JointId id = joint_id(holder, index);
        const Joint* const given = find_joint(def.components, index);
        if (index == single_joint
                ? changes.has(Component::joint)
                : changes.has(Component::joints) && (moved || given == nullptr || !joints.is_same(id, *given))) {
            joints.remove(id);
        }
    }
}

// At `pose` in the world, if the call gave it one. Otherwise it goes back where it was on the same carrier, or else to
// where its nodes are.
void Editor::place_part(Index part, const Pose& pose, bool given, const std::optional<Mount>& before) {
    const EntityDef& def = state.entities.def(part);
    const Index carrier = def.components.part->vehicle.index;
    if (!given && before && before->carrier == carrier) {
        parts.mount(part, before->rest);
    } else if (!given && def.cutout) {
        parts.mount(part, {def.cutout->middle});
    } else {
        parts.mount(part, inverse(motions.pose(carrier)) * pose);
    }
}

// Replaces an entity's body, and puts back the joints that still have a body to hold.
void Editor::rebuild(Index index, const DefPtr& def, const physics::Motion& motion) {
    std::vector<std::pair<JointId, SavedJoint>> kept;
    if (state.entities.def(index).is_solid()) {
        recall_debris(index);
        for (const JointId id : joints.attached_to(index)) {
            if (def->has_own_body()) {
                kept.emplace_back(id, joints.save(id));
                joints.remove(id);
            } else {
                joints.drop(id);
            }
        }
        bodies.destroy(index);
    }
    state.entities.redefine(index, def);
    bodies.build(index, motion);
    for (const auto& [id, joint] : kept) {
        joints.put_back(id, joint);
    }
}

// For a change that adds, removes or reshapes an arcade car. Between two kinds of car, it keeps the controls, the
// damage and the parts.
void Editor::switch_car(Index index, const DefPtr& def, physics::Motion motion, const Changes& changes) {
    const DefPtr before = state.entities.shared_def(index);
    const BodyDamage previous_damage = state.damage.bodies[index];
    const double next_yield = state.damage.next_yield[index];
    const bool same_car = before->is_car() && def->is_car();
    const bool keeps_damage = same_car && !changes.has(Component::damage) && !changes.has_bending();
    const VehicleInput input = same_car ? cars.input(index) : VehicleInput{};
    keeps_damage ? parts.latch_all(index) : recall_debris(index);

    if (arcade.has(index) && def->vehicle() != nullptr && !changes.has(Component::transform)) {
        motion.pose.position.y += arcade.lift_for(index, *def->vehicle());
    }
    for (const JointId id : joints.attached_to(index)) {
        joints.drop(id);
    }
    if (before->is_solid()) {
        bodies.destroy(index);
    }
    state.entities.redefine(index, def);
    bodies.build(index, motion);

    if (keeps_damage) {
        state.damage.carry_over(index, previous_damage, next_yield, *before, *def);
        cars.apply_damage_effects(index);
        bodies.refit(index);
    }
    if (same_car) {
        cars.set_input(index, input);
        bodies.set_motion(index, motion); // The gear that fits depends on the throttle.
    }
}

// For a change that keeps the entity's body.
void Editor::change_in_place(Index index, const DefPtr& def, const Changes& changes,
                             const std::optional<physics::Motion>& moved) {
    state.entities.redefine(index, def);
    if (def->is_solid() && (changes.has(Component::damage) || changes.has_bending())) {
        reset_changed_damage(index, changes);
    }
    if (moved && def->is_solid()) {
        bodies.move(index, *moved);
    } else if (moved) {
        state.entities.poses.set(index, moved->pose);
    }
}

// A new VehicleDamage starts from full health, and a new Deformation or SoftBody from a straight shape. Neither resets
// the other.
void Editor::reset_changed_damage(Index index, const Changes& changes) {
    const BodyDamage before = state.damage.bodies[index];
    const double next_yield = state.damage.next_yield[index];
    if (changes.has(Component::damage)) {
        recall_debris(index);
    }
    bodies.reset_damage(index);
    BodyDamage& after = state.damage.bodies.edit(index);
    if (!changes.has(Component::damage)) {
        after.health = before.health;
        after.fractures = before.health ? before.fractures : nullptr;
    }
    if (changes.has_bending()) {
        state.structures.restart(index, state.entities);
    } else {
        after.lattice = before.lattice;
        after.plastic_state = before.plastic_state;
        state.damage.next_yield.set(index, next_yield);
    }
    state.damage.episodes.forget(index);
    cars.apply_damage_effects(index);
    bodies.refit(index);
}

} // namespace crumple::world
