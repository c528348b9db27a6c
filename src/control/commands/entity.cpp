#include "control/command.hpp"
#include "control/components.hpp"
#include "core/state_fields.hpp"
#include "world/limits.hpp"

namespace crumple::control {
namespace {

struct SpawnParams {
    std::string name;
    Borrowed<Patch<Components>> components;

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
                       within("components", decode_components(session.context(), *params.components.json, world)));
    const Result<Entity> entity = world.spawn(params.name, changes.changed);
    if (!entity) {
        return entity.error().path == "name" ? entity.error() : within("components", entity.error());
    }
    return Identity{*entity, id_of(*entity)};
}

Status despawn(Session& session, const EntityParams& params) { return session.world->despawn(params.entity); }

struct SetParams {
    Entity entity;
    Borrowed<Patch<Components>> components;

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
        within("components", decode_components(session.context(), *params.components.json, world, params.entity)));
    return within("components", world.set(params.entity, changes.changed, changes.removed));
}

struct GetResult {
    Identity identity;
    EntityState state;
    Patch<Components> components;
    std::vector<std::string> tags;

    static Type table() {
        using T = GetResult;
        return record<T>("", fields_of<&T::identity>(), fields_of<&T::state>(),
                         field<&T::components>("components", "With defaults filled in."),
                         field<&T::tags>("tags", "Words by which the game can find it."));
    }
};

Result<GetResult> get(Session& session, const EntityParams& params) {
    const World& world = *session.world;
    CRUMPLE_TRY_ASSIGN(const EntityState state, world.state(params.entity));
    CRUMPLE_TRY_ASSIGN(const Components components, world.components(params.entity));
    return GetResult{{params.entity, id_of(params.entity)},
                     state,
                     {encode_components(session.result_context(), components)},
                     *world.tags(params.entity)};
}

struct EntitiesResult {
    std::vector<Entity> entities;

    static Type table() {
        return record<EntitiesResult>("", field<&EntitiesResult::entities>("entities", "Their names."));
    }
};

struct EntitiesParams {
    std::optional<std::string> tag;

    static Type table() {
        return record<EntitiesParams>("", field<&EntitiesParams::tag>("tag", "Only those that have this tag."));
    }
};

Result<EntitiesResult> entities(Session& session, const EntitiesParams& params) {
    return EntitiesResult{params.tag ? session.world->tagged(*params.tag) : session.world->entities()};
}

struct TrackParams {
    std::string path, name;
    std::vector<MaterialSurface> surfaces;

    static Type table() {
        using T = TrackParams;
        return record<T>(
            "", path_row<&T::path>("A model in metres, upright along +Y."),
            field<&T::name>("name", "No other entity may have it. Without one, a name is made up."),
            field<&T::surfaces>("surfaces", "By material. The others are guessed from names and colours."));
    }
};

Result<SpawnedTrack> spawn_track(Session& session, const TrackParams& params) {
    return session.world->spawn_track(params.name, params.path, params.surfaces);
}

struct TagsParams {
    Entity entity;
    std::vector<std::string> tags;

    static Type table() {
        using T = TagsParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::tags>("tags", "Words by which the game can find it.").required());
    }
};

Status set_tags(Session& session, const TagsParams& params) {
    return session.world->set_tags(params.entity, params.tags);
}

struct UserDataParams {
    Entity entity;
    std::int64_t user_data = 0;

    static Type table() {
        using T = UserDataParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::user_data>("user_data", "A whole number within ±2⁵³.").required());
    }
};

Status set_user_data(Session& session, const UserDataParams& params) {
    return session.world->set_user_data(params.entity, params.user_data);
}

struct LayersParams {
    Entity entity;
    std::uint32_t layer = 0, collides_with = 0xffffffff;

    static Type table() {
        using T = LayersParams;
        return record<T>(
            "", entity_row<&T::entity>(), field<&T::layer>("layer", "", {0, debris_layer}, "Its collision layer."),
            field<&T::collides_with>("collides_with", "One bit for each layer. Both bodies have to agree."));
    }
};

Status set_layers(Session& session, const LayersParams& params) {
    return session.world->set_layers(params.entity, params.layer, params.collides_with);
}

struct PosesParams {
    std::vector<Entity> entities;
    float lag = 0;

    static Type table() {
        using T = PosesParams;
        return record<T>("", field<&T::entities>("entities", "Their names or ids.").required(),
                         field<&T::lag>("lag", "", fraction,
                                        "How far back in the last step, from 0 for its end to 1 for its start."));
    }
};

struct PosesResult {
    std::vector<Pose> poses;

    static Type table() {
        return record<PosesResult>("", field<&PosesResult::poses>("poses", "One for each, in order."));
    }
};

Result<PosesResult> poses(Session& session, const PosesParams& params) {
    PosesResult result{std::vector<Pose>(params.entities.size())};
    CRUMPLE_TRY(session.world->poses(params.entities, result.poses, params.lag));
    return result;
}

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

struct ForceParams {
    Entity entity;
    Vec3 force;
    std::optional<Vec3> point;

    static Type table() {
        using T = ForceParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::force>("force", "N", world::impulse_range, "In the world's axes.").required(),
                         field<&T::point>("point", "m", coordinate, "In the world. Unset, the centre of mass."));
    }
};

Status apply_force(Session& session, const ForceParams& params) {
    return session.world->apply_force(params.entity, params.force, params.point);
}

struct TorqueParams {
    Entity entity;
    Vec3 torque;

    static Type table() {
        using T = TorqueParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::torque>("torque", "N m", world::impulse_range, "In the world's axes.").required());
    }
};

Status apply_torque(Session& session, const TorqueParams& params) {
    return session.world->apply_torque(params.entity, params.torque);
}

} // namespace

CommandGroup entity_commands() {
    return {"Entities",
            {command<spawn>("space3d.spawn", Effect::changes_world, "Makes an entity."),
             command<spawn_track>("space3d.spawn_track", Effect::changes_world,
                                  "Adds a model as scenery to drive on, and finds its road."),
             command<despawn>("space3d.despawn", Effect::changes_world,
                              "Removes an entity, with its parts and the joints to it."),
             command<set>("space3d.set", Effect::changes_world, "Adds, replaces or removes components."),
             command<get>("space3d.get", Effect::reads, "Gives an entity's motion and components."),
             command<entities>("space3d.entities", Effect::reads, "Lists the entities."),
             command<poses>("space3d.poses", Effect::reads, "Gives the poses of entities, also between two steps."),
             command<set_tags>("space3d.set_tags", Effect::changes_world, "Replaces an entity's tags."),
             command<set_user_data>("space3d.set_user_data", Effect::changes_world,
                                    "Gives an entity a number of the host's own."),
             command<set_layers>("space3d.set_layers", Effect::changes_world,
                                 "Changes the layers of a Body or a Vehicle as it moves, and keeps its damage."),
             command<set_velocity>("space3d.set_velocity", Effect::changes_world,
                                   "Sets a body's velocities. A vehicle's wheels and gear are set to match."),
             command<apply_impulse>("space3d.apply_impulse", Effect::changes_world,
                                    "Pushes a dynamic body. It does no damage."),
             command<apply_force>("space3d.apply_force", Effect::changes_world, "Adds a force to the next step alone."),
             command<apply_torque>("space3d.apply_torque", Effect::changes_world,
                                   "Adds a torque to the next step alone.")}};
}

} // namespace crumple::control
