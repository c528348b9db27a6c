// Prefabs, which belong to no world, and their instances.
#include "worlds.hpp"

#include "assets/held_models.hpp"
#include "control/session.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "tools/rig/options.hpp"

namespace crumple::c {
namespace {

struct PrefabObject {
    static constexpr std::string_view kind = "prefab";
    Prefab prefab;
    std::string path; ///< With `rig`, for the log.
    Json rig;
    assets::ModelPtr held;
};

Status add_prefab(const std::string& path, const char* rig, CrumplePrefab* handle, assets::ModelPtr held = {}) {
    CRUMPLE_TRY(check_pointer(handle, "prefab"));
    CRUMPLE_TRY_ASSIGN(Json json, within("rig", parse_json(rig ? rig : "{}")));
    CRUMPLE_TRY_ASSIGN(const auto options, within("rig", control::decoded<rig::Options>({}, json)));
    CRUMPLE_TRY_ASSIGN(const Prefab prefab, Prefab::load(to_path(path), options));
    const std::string lasting = names_a_file(path) ? to_utf8(std::filesystem::absolute(to_path(path))) : path;
    *handle = Handles<PrefabObject>::add(
        std::make_shared<PrefabObject>(PrefabObject{prefab, lasting, std::move(json), std::move(held)}));
    return {};
}

} // namespace
} // namespace crumple::c

using namespace crumple;
using namespace crumple::c;

CrumpleStatus crumple_load_prefab(const char* path, const char* rig, CrumplePrefab* prefab) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY(check_pointer(path, "path"));
        return add_prefab(path, rig, prefab);
    });
}

CrumpleStatus crumple_rig_triangles(const CrumpleVec3* positions, uint32_t position_count, const uint32_t* indices,
                                    uint32_t index_count, const char* rig, CrumplePrefab* prefab) {
    return guarded([&]() -> Status {
        CRUMPLE_TRY(check_pointer(positions, "positions"));
        CRUMPLE_TRY(check_pointer(indices, "indices"));
        Model model{.meshes{{.indices{indices, indices + index_count}}}};
        std::ranges::transform(std::span(positions, position_count), std::back_inserter(model.meshes[0].positions),
                               [](CrumpleVec3 position) { return from_c(position); });
        const std::string name = assets::held_name(model);
        return add_prefab(name, rig, prefab, assets::hold_model(name, std::move(model)));
    });
}

CrumpleStatus crumple_destroy_prefab(CrumplePrefab prefab) {
    return guarded([&] { return Handles<PrefabObject>::remove(prefab); });
}

CrumpleStatus crumple_instantiate(CrumpleWorld world, CrumplePrefab prefab, const char* name, const CrumplePose* place,
                                  CrumpleEntity* entity) {
    return with_world(world, [&](WorldObject& self) -> Status {
        CRUMPLE_TRY(check_pointer(place, "place"));
        CRUMPLE_TRY(check_pointer(entity, "entity"));
        CRUMPLE_TRY_ASSIGN(const auto source, Handles<PrefabObject>::find(prefab));
        const auto pose = as<Pose>(*place);
        CRUMPLE_TRY_ASSIGN(const Instance made, self.world.instantiate(source->prefab, name ? name : "", pose));
        *entity = to_c(made.entity);
        if (control::Session& session = control::Access::of(self.controller); session.options.keep_log) {
            session.log.add("space3d.instantiate",
                            Json::object()
                                .add("path", Json::string(source->path))
                                .add("rig", source->rig)
                                .add("name", Json::string(*self.world.name(made.entity)))
                                .add("position", control::encoded({}, pose.position))
                                .add("rotation", control::encoded({}, pose.rotation)),
                            session.folder);
            session.open_steps = 0;
        }
        return {};
    });
}

CrumpleStatus crumple_unload_unused(CrumpleWorld world) {
    return with_world(world, [](WorldObject& self) -> Status {
        self.world.unload_unused();
        return {};
    });
}
