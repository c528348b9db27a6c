#include "world/editing.hpp"

#include "core/error.hpp"
#include "world/arcade_record.hpp"
#include "world/bodies.hpp"
#include "world/debris.hpp"
#include "world/drivers.hpp"
#include "world/health.hpp"
#include "world/joints.hpp"
#include "world/limits.hpp"
#include "world/parts.hpp"
#include "world/stand_ins.hpp"
#include "world/structures.hpp"
#include "world/traffic.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

Pose described_pose(const Record& record) {
    const Transform3D transform = record.components.transform.value_or(Transform3D{});
    return {primitive_position(record.components).value_or(transform.position), normalized(transform.rotation)};
}

bool takes_other_nodes(const Record& before, const Record& after) {
    return after.cutout && (!before.cutout || before.cutout->middle != after.cutout->middle);
}

/// Mounts a part at `pose` in the world, if the call gave it one. Otherwise it goes back where it was on the same
/// carrier, or else to where its nodes are.
void place_part(Simulation& sim, Index part, const Pose& pose, bool given, const std::optional<Mount>& before) {
    const Record& record = sim.record(part);
    const Index carrier = record.components.part->vehicle.index;
    if (!given && before && before->carrier == carrier) {
        mount_part(sim, part, before->rest);
    } else if (!given && record.cutout) {
        mount_part(sim, part, {record.cutout->middle});
    } else {
        mount_part(sim, part, inverse(motion_of(sim, carrier).pose) * pose);
    }
}

/// A vessel takes it once, when the entity becomes one.
Vec3 starting_velocity(const Record& before, const Record& after) {
    return after.design && !before.design ? after.design->desc.velocity : Vec3{};
}

/// Replaces an entity's body, and puts back the joints that still have a body to hold.
void rebuild_body(Simulation& sim, Index index, const RecordPtr& record, const physics::Motion& motion) {
    std::vector<Index> holders;
    if (sim.record(index).has_own_body()) {
        recall_debris(sim, index);
        for (const Index holder : joints_on(sim, index)) {
            if (!record->has_own_body()) {
                drop_joint(sim, holder);
            } else {
                sim.scene->remove_joint(holder);
                holders.push_back(holder);
            }
        }
        destroy_body(sim, index);
    }
    sim.edit(index).record = record;
    sim.edit(index).pose = motion.pose;
    if (record->has_own_body()) {
        build_body(sim, index, motion);
    }
    for (const Index holder : holders) {
        sim.scene->add_joint(holder, *sim.object(holder).joint);
    }
}

bool bends_anew(const Changes& changes) {
    return changes.has(Component::deformation) || changes.has(Component::soft_body);
}

/// A new VehicleDamage starts from full health, and a new Deformation or SoftBody from a straight shape. Neither resets
/// the other.
void renew_changed_scars(Simulation& sim, Index index, const Changes& changes) {
    const Object before = sim.object(index);
    if (changes.has(Component::damage)) {
        recall_debris(sim, index);
    }
    renew_scars(sim, index);
    Object& object = sim.edit(index);
    if (!changes.has(Component::damage)) {
        object.scars.damage = before.scars.damage;
    }
    if (bends_anew(changes)) {
        restart_structure(sim, index);
    } else {
        object.scars.lattice = before.scars.lattice;
        object.scars.wreck = before.scars.wreck;
        object.next_yield = before.next_yield;
    }
    sim.state.episodes.forget(index);
    apply_wear(sim, index);
    refit_body(sim, index);
}

/// For a change that keeps the entity's body or its arcade car.
void change_in_place(Simulation& sim, Index index, const RecordPtr& record, const Changes& changes,
                     const std::optional<physics::Motion>& moved) {
    sim.edit(index).record = record;
    if (record->is_solid() && (changes.has(Component::damage) || bends_anew(changes))) {
        renew_changed_scars(sim, index, changes);
    }
    if (moved && record->is_solid()) {
        move_body(sim, index, *moved);
    } else if (moved) {
        sim.edit(index).pose = moved->pose;
    }
}

} // namespace

Result<Index> resolve(const Simulation& sim, Entity entity) {
    if (!sim.exists(entity)) {
        return fail(ErrorCode::unknown_entity, "", "{}",
                    entity ? "the entity has been removed, or is from another world" : "no entity was given");
    }
    return entity.index;
}

std::string free_name(const Simulation& sim, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; sim.state.names->contains(name); ++number) {
        name = fmt::format("{}_{}", wanted, number);
    }
    return name;
}

Status check_room(const Simulation& sim, std::ptrdiff_t more) {
    if (std::ssize(*sim.state.names) + more > most_entities) {
        return fail(ErrorCode::capacity, "", "a world holds at most {} entities", most_entities);
    }
    return {};
}

Status check_lasting(const Simulation& sim, Index index) {
    if (sim.record(index).lost_wheel) {
        return fail(ErrorCode::component, "", "'{}' is a wheel that has torn off, and can only be moved or removed",
                    sim.record(index).name);
    }
    return {};
}

Status check_owned(const Simulation& sim, Index index) {
    if (sim.object(index).is_replica) {
        return fail(ErrorCode::component, "", "'{}' is a replica, which only its owner can change, damage or repair",
                    sim.record(index).name);
    }
    return {};
}

Status check_references(const Simulation& sim, const Record& record, Entity self, const Changes& changes) {
    if (self) {
        CRUMPLE_TRY(check_joints_to(sim, record, self.index));
        CRUMPLE_TRY(check_parts_on(sim, record, self.index));
    }
    if (record.components.joint) {
        CRUMPLE_TRY(check_joint(sim, record, self));
    }
    if (record.components.part && (!self || changes.has(Component::part))) {
        CRUMPLE_TRY(check_part(sim, record, self));
    }
    return {};
}

Index spawn(Simulation& sim, const RecordPtr& record) {
    Registry& registry = sim.state.registry.edit();
    auto index = static_cast<Index>(registry.objects.size());
    if (registry.vacant.empty()) {
        registry.objects.emplace_back();
    } else {
        index = registry.vacant.extract(registry.vacant.begin()).value();
    }
    const Pose pose = described_pose(*record);
    registry.objects[index] = {registry.objects[index].generation + 1, record, pose};
    sim.state.names.edit().emplace(record->name, index);

    if (record->has_own_body()) {
        build_body(sim, index, {pose, starting_velocity({}, *record)});
    } else if (record->is_arcade()) {
        add_arcade_car(sim, index, {pose});
    }
    if (record->components.part) {
        place_part(sim, index, pose, record->components.transform.has_value(), {});
    }
    if (record->components.joint) {
        make_joint(sim, index);
    }
    enlist(sim, index);
    seat_driver(sim, index, false);
    return index;
}

void change(Simulation& sim, Index index, const RecordPtr& record, Changes changes) {
    const RecordPtr before = sim.object(index).record;
    const std::optional<Mount> mount = sim.object(index).mount;
    const bool moved = changes.has(Component::transform) || is_moved_by_primitive(*before, *record);
    // A model shape changes with the scale, and with its file.
    const bool reshaped = before->geometry != record->geometry;
    physics::Motion motion = motion_of(sim, index);
    motion.pose = moved ? described_pose(*record) : motion.pose;
    motion.linear_velocity += starting_velocity(*before, *record);

    if (changes.has(Component::joint)) {
        remove_joint(sim, index);
    }
    const bool remount = moved || reshaped || changes.has(Component::part);
    if (mount && remount) {
        unmount_part(sim, index);
    }

    if (changes_arcade_model(*before, *record)) {
        change_arcade_model(sim, index, record, motion, changes);
    } else if (changes.has(Component::body) || changes.has(Component::vehicle) || changes.has(Component::vessel) ||
               (reshaped && record->has_own_body())) {
        rebuild_body(sim, index, record, motion);
    } else {
        change_in_place(sim, index, record, changes, moved ? std::optional(motion) : std::nullopt);
    }

    if (record->components.part && remount) {
        place_part(sim, index, motion.pose, moved, takes_other_nodes(*before, *record) ? std::nullopt : mount);
    }
    if (record->components.joint && changes.has(Component::joint)) {
        make_joint(sim, index);
    }
    enlist(sim, index);
    seat_driver(sim, index, !moved && same_path(*before, *record));
}

void despawn(Simulation& sim, Index index) {
    while (!sim.object(index).parts.empty()) {
        despawn(sim, sim.object(index).parts.back());
    }
    if (sim.object(index).mount) {
        unmount_part(sim, index);
    }
    forget_debris(sim, index);
    dismiss(sim, index);
    rebuild_body(sim, index, std::make_shared<const Record>(Record{sim.record(index).name}), {});
    seat_driver(sim, index, false);

    sim.state.names.edit().erase(sim.record(index).name);
    Registry& registry = sim.state.registry.edit();
    registry.objects[index] = {registry.objects[index].generation};
    registry.vacant.insert(index);
    sim.departed.insert(index);
}

} // namespace crumple::world
