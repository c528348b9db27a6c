#include "control/command.hpp"
#include "tools/rig/options.hpp"

namespace crumple::control {
namespace {

struct PrefabParams {
    std::string path;
    rig::Options rig;

    static Type table() {
        using T = PrefabParams;
        return record<T>("", path_row<&T::path>("A scene, or a model to rig."),
                         field<&T::rig>("rig", "Each as a flag of `crumple rig`, in place of a guess about a model."));
    }
};

Result<Prefab> prefab_for(Session& session, const PrefabParams& params) {
    Result<Prefab> prefab = session.prefabs.of(params.path, params.rig);
    if (prefab) {
        return prefab;
    }
    const bool is_option = std::ranges::count(type_of<rig::Options>().fields, prefab.error().path, &Field::name) > 0;
    return is_option ? within("rig", prefab.error()) : about("path", prefab.error());
}

struct InstantiateParams {
    PrefabParams prefab;
    std::string name;
    Vec3 position;
    Quat rotation;

    static Type table() {
        using T = InstantiateParams;
        return record<T>(
            "", fields_of<&T::prefab>(),
            field<&T::name>("name", "For the vehicle. The other names start with it. Unset, one is made up."),
            field<&T::position>("position", "m", coordinate, "On the ground, or the water."),
            field<&T::rotation>("rotation", "About that point."));
    }
};

struct InstanceResult {
    Entity entity;
    std::uint64_t id = 0;
    std::vector<Entity> entities;

    static Type table() {
        using T = InstanceResult;
        return record<T>("", field<&T::entity>("entity", "The one that took the name."),
                         field<&T::id>("id", "A number that can stand for that name."),
                         field<&T::entities>("entities", "All that were made, with that one first."));
    }
};

Result<InstanceResult> instantiate(Session& session, const InstantiateParams& params) {
    CRUMPLE_TRY_ASSIGN(const Prefab prefab, prefab_for(session, params.prefab));
    CRUMPLE_TRY_ASSIGN(Instance made,
                       session.world->instantiate(prefab, params.name, {params.position, params.rotation}));
    return InstanceResult{made.entity, id_of(made.entity), std::move(made.entities)};
}

Status load_prefab(Session& session, const PrefabParams& params) {
    CRUMPLE_TRY(prefab_for(session, params));
    return {};
}

struct UnloadParams {
    std::optional<std::string> path;

    static Type table() {
        return record<UnloadParams>("", field<&UnloadParams::path>("path", "As it was loaded. Unset, all.").file());
    }
};

Status unload_prefab(Session& session, const UnloadParams& params) {
    session.prefabs.unload(params.path);
    session.world->unload_unused();
    return {};
}

} // namespace

CommandGroup prefab_commands() {
    return {
        "Prefabs",
        {command<instantiate>("space3d.instantiate", Effect::changes_world,
                              "Places a scene or a rigged model in the world, with its parts and joints."),
         command<load_prefab>("space3d.prefab.load", Effect::changes_session,
                              "Makes a prefab ready now, so that its first instance takes no longer than the rest."),
         command<unload_prefab>("space3d.prefab.unload", Effect::changes_session,
                                "Forgets a prefab, and frees the models that no entity uses.")}};
}

} // namespace crumple::control
