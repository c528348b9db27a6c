// A world's calls about entities and their motion.
#include "core/error.hpp"
#include "core/names.hpp"
#include "world/bodies.hpp"
#include "world/cutouts.hpp"
#include "world/debris.hpp"
#include "world/editing.hpp"
#include "world/fields.hpp"
#include "world/limits.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

using world::Index;

constexpr std::size_t longest_name = 256;

Status check_vector(std::string_view path, Vec3 value, Range range) {
    return within(path, validate(type_of<Vec3>(), &value, range));
}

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
    static_assert(member_count<Components>() == 16);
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
    return changes;
}

Result<world::RecordPtr> changed_record(world::Simulation& sim, Index index, Components components,
                                        const world::Changes& changes) {
    const world::Record& before = sim.record(index);
    // A move needs no file, and nothing has to be built again.
    if (const Transform3D transform = components.transform.value_or(Transform3D{});
        changes.has_only(Component::transform) && transform.scale == before.scale()) {
        CRUMPLE_TRY(within("Transform3D", validate(transform)));
        return moved(before, transform);
    }
    CRUMPLE_TRY(check_lasting(sim, index));
    return make_record_in(sim, before.name, std::move(components), sim.entity(index));
}

Result<Index> resolve_moving(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const bool moves =
        sim.scene->has_body(index) ? sim.scene->def(index).kind != BodyKind::fixed : sim.state.traffic.has(index);
    if (!moves) {
        return fail(ErrorCode::component, "", "'{}' has no body that can move", sim.record(index).name);
    }
    return index;
}

} // namespace

Result<Entity> World::spawn(std::string_view name, const Components& components) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    const std::size_t count = sim.state.names->size();
    if (name.size() > longest_name) {
        return fail(ErrorCode::capacity, "name", "has {} bytes, and the limit is {}", name.size(), longest_name);
    }
    if (sim.state.names->contains(name)) {
        return fail(ErrorCode::duplicate_name, "name", "there is already an entity named '{}'", name);
    }
    CRUMPLE_TRY(check_room(sim, 1));
    std::string chosen = name.empty() ? free_name(sim, fmt::format("entity_{}", count)) : std::string(name);
    CRUMPLE_TRY_ASSIGN(const world::RecordPtr record, make_record_in(sim, std::move(chosen), components, {}));
    CRUMPLE_TRY(check_references(sim, *record, {}, {}));
    return sim.entity(world::spawn(sim, record));
}

Status World::despawn(Entity entity) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(*simulation_, entity));
    world::despawn(*simulation_, index);
    return {};
}

Status World::set(Entity entity, const Components& changed, const std::vector<Component>& removed) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    CRUMPLE_TRY(check_owned(sim, index));
    Components components = sim.record(index).components;
    CRUMPLE_TRY_ASSIGN(const world::Changes changes, apply_changes(components, changed, removed));
    CRUMPLE_TRY_ASSIGN(const world::RecordPtr record, changed_record(sim, index, std::move(components), changes));
    CRUMPLE_TRY(check_references(sim, *record, entity, changes));
    change(sim, index, record, changes);
    return {};
}

Result<Entity> World::find(std::string_view name) const {
    const auto& names = *simulation_->state.names;
    if (const auto found = names.find(name); found != names.end()) {
        return simulation_->entity(found->second);
    }
    std::vector<std::string_view> known;
    known.reserve(names.size());
    for (const auto& entry : names) {
        known.emplace_back(entry.first);
    }
    return fail(ErrorCode::unknown_entity, "", "there is no entity named '{}'; {}", name, suggest(name, known));
}

Result<std::string> World::name(Entity entity) const {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(*simulation_, entity));
    return simulation_->record(index).name;
}

std::vector<Entity> World::entities() const {
    std::vector<Entity> all;
    for (Index index = 0; index < simulation_->state.registry->objects.size(); ++index) {
        if (const Entity entity = simulation_->entity(index)) {
            all.push_back(entity);
        }
    }
    return all;
}

Result<Components> World::components(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const world::Object& object = sim.object(index);
    const Pose pose =
        object.mount ? motion_of(sim, object.mount->carrier).pose * object.mount->rest : motion_of(sim, index).pose;
    Components components = object.record->components;
    components.transform = {pose.position, pose.rotation, object.record->scale()};
    if (object.record->damage) {
        components.damage = {*object.record->damage};
    }
    return components;
}

Result<EntityState> World::state(Entity entity) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    const world::Record& record = sim.record(index);
    const physics::Motion motion = motion_of(sim, index);
    const bool has_body = sim.scene->has_body(index);
    const MassProperties mass = present_mass(sim, index);
    return EntityState{motion.pose.position,
                       motion.pose.rotation,
                       record.scale() * shown_size(sim, index),
                       motion.linear_velocity,
                       motion.angular_velocity,
                       mass.mass,
                       motion.pose * mass.center,
                       has_body && mass.mass > 0 && !sim.scene->is_awake(index),
                       is_debris(sim, index)};
}

Status World::poses(std::span<const Entity> entities, std::span<Pose> poses) const {
    const FloatMode mode;
    if (entities.size() != poses.size()) {
        return fail(ErrorCode::range, "poses", "has room for {}, and there are {} entities", poses.size(),
                    entities.size());
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (!simulation_->exists(entities[i])) {
            return within(fmt::format("entities[{}]", i), resolve(*simulation_, entities[i]).error());
        }
        poses[i] = motion_of(*simulation_, entities[i].index).pose;
    }
    return {};
}

Status World::set_velocity(Entity entity, Vec3 linear, Vec3 angular) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_moving(*simulation_, entity));
    CRUMPLE_TRY(check_vector("linear", linear, world::velocity_range));
    CRUMPLE_TRY(check_vector("angular", angular, world::velocity_range));
    if (arcade::Traffic& traffic = simulation_->state.traffic; traffic.has(index)) {
        arcade::set_velocity(traffic[index], linear, angular);
    } else {
        set_motion(*simulation_, index, {simulation_->scene->motion(index).pose, linear, angular});
    }
    return {};
}

Status World::apply_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point) {
    const FloatMode mode;
    CRUMPLE_TRY_ASSIGN(const Index index, resolve_moving(*simulation_, entity));
    CRUMPLE_TRY(check_vector("impulse", impulse, world::impulse_range));
    CRUMPLE_TRY(check_vector("point", point.value_or(Vec3{}), coordinate));
    if (simulation_->state.traffic.has(index)) {
        const physics::Motion motion = motion_of(*simulation_, index);
        const Vec3 velocity = motion.linear_velocity + impulse / present_mass(*simulation_, index).mass;
        return set_velocity(entity, clamp(velocity, splat(world::velocity_range.min), splat(world::velocity_range.max)),
                            motion.angular_velocity);
    }
    physics::Scene& scene = *simulation_->scene;
    if (scene.def(index).kind != BodyKind::dynamic) {
        return fail(ErrorCode::component, "", "'{}' is Kinematic, and has no mass to push; set its velocity instead",
                    simulation_->record(index).name);
    }
    const physics::Motion before = scene.motion(index);
    const Vec3 center = before.pose * scene.def(index).mass.center;
    scene.apply_impulse(index, impulse, point.value_or(center));
    if (const std::optional<vehicle::Slot> slot = simulation_->object(index).vehicle) {
        const Vec3 linear = scene.motion(index).linear_velocity - before.linear_velocity;
        const Vec3 angular = scene.motion(index).angular_velocity - before.angular_velocity;
        for (vehicle::WheelState& wheel : simulation_->state.fleet[*slot].wheels) {
            const Vec3 change = linear + cross(angular, wheel.contact_point[slot->lane] - center);
            vehicle::expect_slip(wheel, slot->lane, before.pose.rotation, -change);
        }
    }
    return {};
}

Result<RayHit> World::raycast(const Ray& ray) const {
    const FloatMode mode;
    CRUMPLE_TRY(validate(ray));
    const auto hit = simulation_->scene->cast_ray({ray.origin, normalized(ray.direction), ray.max_distance});
    if (!hit) {
        return RayHit{};
    }
    return RayHit{true, simulation_->entity(hit->body), hit->distance, hit->point, hit->normal, hit->material.surface};
}

} // namespace crumple
