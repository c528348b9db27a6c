#include "control/command.hpp"
#include "control/components.hpp"
#include "world/limits.hpp"

namespace crumple::control {
namespace {

struct SpawnParams {
    std::string name;
    Patch<Components> components;

    static Type table() {
        using T = SpawnParams;
        return record<T>("", field<&T::name>("name", "No other entity may have it. Without one, a name is made up."),
                         field<&T::components>("components", "What it is made of."));
    }
};

struct Identity {
    Entity entity;
    std::uint64_t id = 0;

    static Type table() {
        return record<Identity>("", field<&Identity::entity>("entity", "Its name."),
                                field<&Identity::id>("id", "A number that can stand for the name."));
    }
};

Result<Identity> spawn(Session& session, const SpawnParams& params) {
    World& world = *session.world;
    CRUMPLE_TRY_ASSIGN(const ComponentChanges changes,
                       within("components", decode_components(session.context(), params.components.json, world)));
    const Result<Entity> entity = world.spawn(params.name, changes.changed);
    if (!entity) {
        return entity.error().path == "name" ? entity.error() : within("components", entity.error());
    }
    return Identity{*entity, id_of(*entity)};
}

Status despawn(Session& session, const EntityParams& params) { return session.world->despawn(params.entity); }

struct SetParams {
    Entity entity;
    Patch<Components> components;

    static Type table() {
        using T = SetParams;
        return record<T>(
            "", entity_row<&T::entity>(),
            field<&T::components>("components", "Each is added or replaced whole; null removes it.").required());
    }
};

Status set(Session& session, const SetParams& params) {
    World& world = *session.world;
    CRUMPLE_TRY_ASSIGN(
        const ComponentChanges changes,
        within("components", decode_components(session.context(), params.components.json, world, params.entity)));
    return within("components", world.set(params.entity, changes.changed, changes.removed));
}

struct GetResult {
    Identity identity;
    EntityState state;
    Patch<Components> components;

    static Type table() {
        using T = GetResult;
        return record<T>("", fields_of<&T::identity>(), fields_of<&T::state>(),
                         field<&T::components>("components", "With defaults filled in."));
    }
};

Result<GetResult> get(Session& session, const EntityParams& params) {
    const World& world = *session.world;
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(params.entity));
    CRUMPLE_TRY_ASSIGN(const Components components, world.components(params.entity));
    return GetResult{
        {params.entity, id_of(params.entity)}, state, {encode_components(session.result_context(), components)}};
}

struct EntitiesResult {
    std::vector<Entity> entities;

    static Type table() {
        return record<EntitiesResult>("", field<&EntitiesResult::entities>("entities", "Their names."));
    }
};

Result<EntitiesResult> entities(Session& session, const Empty&) { return EntitiesResult{session.world->entities()}; }

struct VelocityParams {
    Entity entity;
    Vec3 linear, angular;

    static Type table() {
        using T = VelocityParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::linear>("linear", "m/s", world::velocity_range, "Of the centre of mass."),
                         field<&T::angular>("angular", "rad/s", world::velocity_range, "In the world's axes."));
    }
};

Status set_velocity(Session& session, const VelocityParams& params) {
    return session.world->set_velocity(params.entity, params.linear, params.angular);
}

struct ImpulseParams {
    Entity entity;
    Vec3 impulse;
    std::optional<Vec3> point;

    static Type table() {
        using T = ImpulseParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::impulse>("impulse", "N s", world::impulse_range, "In the world's axes.").required(),
                         field<&T::point>("point", "m", coordinate, "In the world. Unset, the centre of mass."));
    }
};

Status apply_impulse(Session& session, const ImpulseParams& params) {
    return session.world->apply_impulse(params.entity, params.impulse, params.point);
}

} // namespace

CommandGroup entity_commands() {
    return {"Entities",
            {command<spawn>("space3d.spawn", Effect::changes_world, "Makes an entity."),
             command<despawn>("space3d.despawn", Effect::changes_world,
                              "Removes an entity, with its parts and the joints to it."),
             command<set>("space3d.set", Effect::changes_world, "Adds, replaces or removes components."),
             command<get>("space3d.get", Effect::reads, "Gives an entity's motion and components."),
             command<entities>("space3d.entities", Effect::reads, "Lists the entities."),
             command<set_velocity>("space3d.set_velocity", Effect::changes_world,
                                   "Sets a body's velocities. A vehicle's wheels and gear are set to match."),
             command<apply_impulse>("space3d.apply_impulse", Effect::changes_world,
                                    "Pushes a dynamic body. It does no damage.")}};
}

} // namespace crumple::control
