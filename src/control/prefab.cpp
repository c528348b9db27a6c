// The prefabs that need a scene's reader or rigging.
#include "control/prefab.hpp"

#include "assets/held_models.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "io/path_text.hpp"
#include "io/paths.hpp"
#include "tools/rig/options.hpp"
#include "world/defs/joint_def.hpp"

#include <crumple/scene.hpp>

#include <algorithm>

namespace crumple {
namespace {

bool names_a_scene(const std::filesystem::path& path) {
    const std::string ending = to_utf8(path.extension());
    return same_name(ending, ".json") || same_name(ending, ".jsonc");
}

/// A scene of a vehicle has a floor for it to stand on, which no instance wants.
Status remove_ground(World& world) {
    std::vector<Entity> grounds;
    std::vector<Entity> jointed;
    bool has_vehicle = false;
    for (const Entity entity : world.entities()) {
        CRUMPLE_TRY_ASSIGN(const Components has, world.components(entity));
        has_vehicle = has_vehicle || has.vehicle || has.car_drive || has.vessel;
        const std::string name = *world.name(entity);
        if (has.body && has.body->kind == BodyKind::fixed && (same_name(name, "Ground") || same_name(name, "Floor"))) {
            grounds.push_back(entity);
        }
        for (const std::int32_t index : world::joint_indices(has)) {
            jointed.insert(jointed.end(), {entity, world::find_joint(has, index)->other});
        }
    }
    for (const Entity ground : grounds) {
        CRUMPLE_TRY(has_vehicle && std::ranges::count(jointed, ground) == 0 ? world.despawn(ground) : Status());
    }
    return {};
}

Result<Prefab> prefab_of_scene(const std::filesystem::path& path) {
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(load_scene(world, path));
    CRUMPLE_TRY(remove_ground(world));
    return Prefab::from_world(std::move(world));
}

Result<Prefab> prefab_of_rig(const Result<rig::Rig>& rigged) {
    if (rigged) {
        return Prefab::from_assembly(rigged->vehicle);
    }
    // A caller has fields where the program has flags.
    Error error = rigged.error();
    if (error.path.starts_with("--")) {
        error.path = error.path == "--as" ? "craft" : error.path.substr(2);
        std::ranges::replace(error.path, '-', '_');
    }
    return error;
}

} // namespace

Result<Prefab> Prefab::load(const std::filesystem::path& path, const rig::Options& options) {
    if (names_a_scene(path)) {
        if (hash_of(options) != hash_of(rig::Options{})) {
            return fail(ErrorCode::range, "", "'{}' is a scene, which is rigged already; give no options for rigging",
                        to_utf8(path));
        }
        return prefab_of_scene(path);
    }
    if (to_utf8(path).starts_with(held_prefix)) {
        CRUMPLE_TRY_ASSIGN(const assets::ModelPtr held, assets::held_model(to_utf8(path)));
        return from_model(*held, options);
    }
    CRUMPLE_TRY_ASSIGN(const Model model, load_model(path));
    return prefab_of_rig(rig::rig_model(model, to_utf8(path), options));
}

Result<Prefab> Prefab::from_model(Model model, const rig::Options& options) {
    return prefab_of_rig(rig::rig_meshes(std::move(model), options));
}

Result<Prefab> Prefab::from_assembly(const rig::Assembly& assembly) {
    CRUMPLE_TRY_ASSIGN(World world, World::create());
    CRUMPLE_TRY(rig::spawn(world, "Vehicle", assembly, {{0, -assembly.ground, 0}}));
    return from_world(std::move(world));
}

namespace control {

Result<Prefab> PrefabCache::of(const std::string& path, const rig::Options& options) {
    constexpr std::size_t most = 32;
    std::error_code ignored; // For a built-in model. Loading reports a file that is missing.
    const auto written = std::filesystem::last_write_time(to_path(path), ignored);
    const std::uint64_t rigging = hash_of(options);
    const auto is_it = [&](const Entry& each) { return each.path == path && each.rigging == rigging; };
    const auto known = std::ranges::find_if(entries_, is_it);
    CRUMPLE_TRY_ASSIGN(const Prefab prefab, known != entries_.end() && known->written == written
                                                ? Result(known->prefab)
                                                : Prefab::load(to_path(path), options));
    std::erase_if(entries_, is_it);
    if (entries_.size() == most) {
        entries_.erase(entries_.begin());
    }
    entries_.push_back({path, rigging, written, prefab});
    return prefab;
}

void PrefabCache::unload(const std::optional<std::string>& path) {
    std::erase_if(entries_, [&](const Entry& each) { return !path || each.path == *path; });
}

} // namespace control
} // namespace crumple
