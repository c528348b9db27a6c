// A world's calls about entities and their motion.
#include "core/error.hpp"
#include "core/names.hpp"
#include "world/api/arguments.hpp"
#include "world/fields.hpp"
#include "world/limits.hpp"
#include "world/simulation.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

using world::Index;
using world::longest_name;

template <class T>
void overlay(std::optional<T>& held, const std::optional<T>& given, Component which, world::Changes& changes) {
    if (given) {
        held = given;
        changes.add(which);
    }
}

Result<world::Changes> apply_changes(Components& held, const Components& given, const std::vector<Component>& removed) {
    world::Changes changes;
    const std::vector<Field>& rows = type_of<Components>().fields;
    for (const Component component : removed) {
        if (static_cast<std::size_t>(component) >= rows.size()) {
            return fail(ErrorCode::unknown_component, "", "there is no component number {}",
                        static_cast<int>(component));
        }
        const Field& row = rows[static_cast<std::size_t>(component)];
        if (row.type().get(row.in(&held)) != 0) {
            row.type().set(row.member(&held), 0);
            changes.add(component);
        }
    }
    static_assert(member_count<Components>() == 17);
    overlay(held.transform, given.transform, Component::transform, changes);
    overlay(held.mesh_renderer, given.mesh_renderer, Component::mesh_renderer, changes);
    overlay(held.body, given.body, Component::body, changes);
    overlay(held.joint, given.joint, Component::joint, changes);
    overlay(held.vehicle, given.vehicle, Component::vehicle, changes);
    overlay(held.damage, given.damage, Component::damage, changes);
    overlay(held.deformation, given.deformation, Component::deformation, changes);
    overlay(held.deformable_mesh, given.deformable_mesh, Component::deformable_mesh, changes);
    overlay(held.part, given.part, Component::part, changes);
    overlay(held.path_driver, given.path_driver, Component::path_driver, changes);
    overlay(held.soft_body, given.soft_body, Component::soft_body, changes);
    overlay(held.vessel, given.vessel, Component::vessel, changes);
    overlay(held.mesh_primitive, given.mesh_primitive, Component::mesh_primitive, changes);
    overlay(held.car_drive, given.car_drive, Component::car_drive, changes);
    overlay(held.contact_impulse, given.contact_impulse, Component::contact_impulse, changes);
    overlay(held.stand_in, given.stand_in, Component::stand_in, changes);
    overlay(held.joints, given.joints, Component::joints, changes);
    return changes;
}

Result<world::DefPtr> changed_def(world::Simulation& sim, Index index, Components components,
                                  const world::Changes& changes) {
    const world::EntityDef& before = sim.entities.def(index);
    // A move needs no file, and nothing has to be built again.
    if (const std::optional<Transform3D>& transform = components.transform;
        transform && changes.has_only(Component::transform) && transform->scale == before.scale()) {
        CRUMPLE_TRY(within("Transform3D", validate(*transform)));
        return moved(before, *transform);
    }
    CRUMPLE_TRY(sim.entities.check_not_torn_off(index));
    return sim.cutouts.compile(before.name, std::move(components), sim.entities.entity(index));
}

Result<Index> resolve_moving(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    if (!sim.motions.can_move(index)) {
        return fail(ErrorCode::component, "", "'{}' has no body that can move", sim.entities.def(index).name);
    }
    return index;
}

Result<Index> resolve_pushable(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_moving(sim, entity));
    if (const world::EntityDef& def = sim.entities.def(index); def.body->kind != BodyKind::dynamic) {
        return fail(ErrorCode::component, "", "'{}' is Kinematic, and has no mass to push; set its velocity instead",
                    def.name);
    }
    return index;
}

} // namespace

Result<Entity> World::spawn(std::string_view name, const Components& components) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    const std::size_t count = sim.entities.names->size();
    CRUMPLE_TRY(sim.entities.check_new_name(name));
    CRUMPLE_TRY(sim.entities.check_capacity(1));
    std::string chosen = name.empty() ? sim.entities.free_name(fmt::format("entity_{}", count)) : std::string(name);
    CRUMPLE_TRY_ASSIGN(const world::DefPtr def, sim.cutouts.compile(std::move(chosen), components, {}));
    CRUMPLE_TRY(sim.editor.check(*def, {}, {}));
    const Index index = sim.editor.spawn(def);
    sim.view.looks.prepare(index);
    return sim.entities.entity(index);
}

Status World::despawn(Entity entity) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, simulation_->entities.resolve(entity));
    simulation_->editor.despawn(index);
    return {};
}

Status World::set(Entity entity, const Components& changed, const std::vector<Component>& removed) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    CRUMPLE_TRY(sim.entities.check_owned(index));
    Components components = sim.entities.def(index).components;
    CRUMPLE_TRY_ASSIGN(const world::Changes changes, apply_changes(components, changed, removed));
    CRUMPLE_TRY_ASSIGN(const world::DefPtr def, changed_def(sim, index, std::move(components), changes));
    CRUMPLE_TRY(sim.editor.check(*def, entity, changes));
    sim.editor.change(index, def, changes);
    sim.view.looks.prepare(index);
    return {};
}

Status World::set_layers(Entity entity, std::uint32_t layer, std::uint32_t collides_with) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    CRUMPLE_TRY(sim.entities.check_owned(index));
    CRUMPLE_TRY(sim.entities.check_not_torn_off(index));
    CRUMPLE_TRY(world::check_range("layer", layer, {0, debris_layer}));
    const world::EntityDef& def = sim.entities.def(index);
    if (!def.components.body && !def.components.vehicle) {
        return fail(ErrorCode::component, "", "'{}' has no Body or Vehicle", def.name);
    }
    if (def.body->layer != layer || def.body->collides_with != collides_with) {
        sim.entities.redefine(index, with_layers(def, layer, collides_with));
        sim.editor.apply_layers(index);
    }
    return {};
}

Status World::set_user_data(Entity entity, std::int64_t user_data) {
    CRUMPLE_TRY_ASSIGN(const Index index, simulation_->entities.resolve(entity));
    // JSON holds no more, so a scene or a log could not keep it.
    if (constexpr std::int64_t most = std::int64_t{1} << 53; user_data < -most || user_data > most) {
        return fail(ErrorCode::range, "user_data", "must be within ±2⁵³, not {}", user_data);
    }
    simulation_->entities.user_data.set(index, user_data);
    return {};
}

Status World::set_tags(Entity entity, const std::vector<std::string>& tags) {
    constexpr std::size_t most_tags = 1024;
    CRUMPLE_TRY_ASSIGN(const Index index, simulation_->entities.resolve(entity));
    if (tags.size() > most_tags) {
        return fail(ErrorCode::capacity, "tags", "has {} entries, and the limit is {}", tags.size(), most_tags);
    }
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (tags[i].size() > longest_name) {
            return fail(ErrorCode::capacity, fmt::format("tags[{}]", i), "has {} bytes, and the limit is {}",
                        tags[i].size(), longest_name);
        }
    }
    simulation_->entities.tags.set(index, tags);
    return {};
}

Result<std::vector<std::string>> World::tags(Entity entity) const {
    CRUMPLE_TRY_ASSIGN(const Index index, simulation_->entities.resolve(entity));
    return simulation_->entities.tags[index];
}

std::vector<Entity> World::tagged(std::string_view tag) const {
    const world::Registry& registry = simulation_->entities;
    std::vector<Entity> found;
    for (Index index = 0; index < registry.tags.size(); ++index) {
        if (std::ranges::count(registry.tags[index], tag) > 0) {
            found.push_back(registry.entity(index));
        }
    }
    return found;
}

Result<Entity> World::find(std::string_view name) const {
    const auto& names = *simulation_->entities.names;
    if (const auto found = names.find(name); found != names.end()) {
        return simulation_->entities.entity(found->second);
    }
    std::vector<std::string_view> known;
    known.reserve(names.size());
    for (const auto& entry : names) {
        known.emplace_back(entry.first);
    }
    return fail(ErrorCode::unknown_entity, "", "there is no entity named '{}'; {}", name, suggest(name, known));
}

Result<std::string> World::name(Entity entity) const {
    CRUMPLE_TRY_ASSIGN(const Index index, simulation_->entities.resolve(entity));
    return simulation_->entities.def(index).name;
}

std::vector<Entity> World::entities() const {
    std::vector<Entity> all;
    for (Index index = 0; index < simulation_->entities.size(); ++index) {
        if (const Entity entity = simulation_->entities.entity(index)) {
            all.push_back(entity);
        }
    }
    return all;
}

Result<Components> World::components(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    const world::EntityDef& def = sim.entities.def(index);
    const std::optional<world::Mount>& mount = sim.state.parts.mounts[index];
    // Components describe a car without its damage, so the parts of an offcut are still the car's.
    const Index carrier = mount ? sim.entities.whole_of(mount->carrier) : index;
    const Pose pose = mount ? sim.motions.pose(carrier) * mount->rest : sim.motions.pose(index);
    Components components = def.components;
    if (mount) {
        components.part->vehicle = sim.entities.entity(carrier);
    }
    components.transform = {pose.position, pose.rotation, def.scale()};
    for (const std::int32_t joint : world::joint_indices(def.components)) {
        world::joint_at(components, joint) = sim.joints.described(world::joint_id(index, joint));
    }
    if (std::optional<PathDriver>& driver = components.path_driver; driver && !sim.entities.exists(driver->target)) {
        driver->target = {};
        driver = driver->points.empty() ? std::nullopt : driver;
    }
    if (def.damage) {
        components.damage = {*def.damage};
    }
    return components;
}

Result<EntityState> World::state(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    const world::EntityDef& def = sim.entities.def(index);
    const physics::Motion motion = sim.motions.of(index);
    const bool has_body = sim.scene->has_body(index);
    const MassProperties mass = sim.motions.mass(index);
    return EntityState{motion.pose.position,
                       motion.pose.rotation,
                       def.scale() * sim.debris.shown_size(index),
                       motion.linear_velocity,
                       motion.angular_velocity,
                       mass.mass,
                       motion.pose * mass.center,
                       has_body && mass.mass > 0 && !sim.scene->is_awake(index),
                       sim.debris.has(index) || def.is_offcut(),
                       sim.entities.user_data[index]};
}

Status World::poses(std::span<const Entity> entities, std::span<Pose> poses, float lag) const {
    const FloatMode mode;
    CRUMPLE_TRY(world::check_range("lag", lag, fraction));
    CRUMPLE_TRY(world::check_room("poses", poses.size(), "entities", entities.size()));
    CRUMPLE_TRY(world::check_all_exist(simulation_->entities, "entities", entities));
    for (std::size_t i = 0; i < entities.size(); ++i) {
        poses[i] = simulation_->motions.pose(entities[i].index, lag);
    }
    return {};
}

Status World::set_velocity(Entity entity, Vec3 linear, Vec3 angular) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_moving(*simulation_, entity));
    CRUMPLE_TRY(world::check_range("linear", linear, world::velocity_range));
    CRUMPLE_TRY(world::check_range("angular", angular, world::velocity_range));
    simulation_->bodies.set_velocity(index, linear, angular);
    return {};
}

Status World::apply_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_pushable(*simulation_, entity));
    CRUMPLE_TRY(world::check_range("impulse", impulse, world::impulse_range));
    CRUMPLE_TRY(world::check_range("point", point.value_or(Vec3{}), coordinate));
    simulation_->bodies.apply_impulse(index, impulse, point);
    return {};
}

Status World::apply_force(Entity entity, Vec3 force, std::optional<Vec3> point) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_pushable(sim, entity));
    CRUMPLE_TRY(world::check_range("force", force, world::impulse_range));
    CRUMPLE_TRY(world::check_range("point", point.value_or(Vec3{}), coordinate));
    const Vec3 arm = point ? *point - sim.motions.pose(index) * sim.motions.mass(index).center : Vec3{};
    sim.forces.add(index, {force, cross(arm, force)});
    return {};
}

Status World::apply_torque(Entity entity, Vec3 torque) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_pushable(*simulation_, entity));
    CRUMPLE_TRY(world::check_range("torque", torque, world::impulse_range));
    simulation_->forces.add(index, {{}, torque});
    return {};
}

Status World::nudge(Entity car, Vec3 shift, Vec3 velocity) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(car));
    if (!sim.arcade.has(index)) {
        return fail(ErrorCode::component, "", "'{}' has no CarDrive; give a body an impulse instead",
                    sim.entities.def(index).name);
    }
    CRUMPLE_TRY(world::check_range("shift", shift, world::nudge_range));
    CRUMPLE_TRY(world::check_range("velocity", velocity, world::velocity_range));
    sim.arcade.nudge(index, shift, velocity);
    return {};
}

} // namespace crumple
