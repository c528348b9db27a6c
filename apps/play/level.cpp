#include "level.hpp"

#include "../rigging/bare_model.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "scenes/scenes.hpp"

#include <crumple/scene.hpp>

#include <algorithm>

namespace crumple::play {
namespace {

constexpr std::string_view playground_name = "playground";

bool is_ground(const Components& has) { return has.body && has.body->kind == BodyKind::fixed; }

/// Gives where a car starts.
Result<Pose> add_ground(World& world, const std::string& map, Level& level) {
    if (!map.empty() && map != playground_name) {
        Result<SpawnedTrack> track = world.spawn_track("Map", map);
        if (!track) {
            Error error = track.error();
            error.path = "--map";
            return error;
        }
        return track->start;
    }
    CRUMPLE_TRY_ASSIGN(level.signs, add_playground(world));
    return Pose{};
}

Result<rig::Assembly> vehicle_for(const Options& options) {
    if (options.file.empty()) {
        return scenes::sedan_with_parts();
    }
    CRUMPLE_TRY_ASSIGN(const rig::Options rigging, app::read_rig_flags(options.rig));
    Result<rig::Rig> rigged = app::load_rig(options.file, rigging);
    if (!rigged) {
        Error error = rigged.error();
        if (options.map.empty() && error.message.find("nothing like a car") != std::string::npos) {
            error.message += ". To drive on it, give it as --map";
        }
        return error;
    }
    return std::move(rigged->vehicle);
}

Status load_model_level(World& world, const Options& options, Level& level) {
    CRUMPLE_TRY_ASSIGN(rig::Assembly assembly, vehicle_for(options));
    CRUMPLE_TRY_ASSIGN(Pose start, add_ground(world, options.map, level));
    const bool is_boat = assembly.body.vessel.has_value();
    if (is_boat && level.signs.empty()) {
        return fail(ErrorCode::unsupported, "--map", "has no water for the boat '{}'; leave it out", options.file);
    }
    if (is_boat) {
        start.position = Playground::mooring;
    } else {
        assembly.body.soft_body = structure_for(assembly);
    }
    start.position.y -= assembly.ground;
    CRUMPLE_TRY_ASSIGN(const rig::Spawned made, rig::spawn(world, is_boat ? "Boat" : "Car", assembly, start));
    level.player = made.body;
    return {};
}

Result<std::vector<Prefab>> derby_cars(const Options& options) {
    if (options.file.empty()) {
        return demolition::load_cars({});
    }
    CRUMPLE_TRY_ASSIGN(const rig::Options rigging, app::read_rig_flags(options.rig));
    CRUMPLE_TRY_ASSIGN(const rig::Rig rigged, app::load_rig(options.file, rigging));
    if (!rigged.vehicle.body.vehicle) {
        return fail(ErrorCode::unsupported, "--derby", "has no water for the boat '{}'", options.file);
    }
    CRUMPLE_TRY_ASSIGN(const Prefab car, Prefab::from_assembly(rigged.vehicle));
    return std::vector{car};
}

Status load_derby_level(World& world, const Options& options, Level& level) {
    constexpr int field = 12;
    CRUMPLE_TRY(check_derby(options));
    CRUMPLE_TRY_ASSIGN(const std::vector<Prefab> cars, derby_cars(options));
    CRUMPLE_TRY_ASSIGN(level.race, demolition::Race::start(world, cars, field, true));
    level.title = "derby";
    level.player = level.race->player();
    return {};
}

/// The scene's own ground gives way to the map.
Status move_to_map(World& world, const std::string& map, Level& level) {
    if (!world.input(level.player)) {
        return fail(ErrorCode::component, "--map", "needs a scene with a car to put on it");
    }
    for (const Entity entity : world.entities()) {
        if (const Result<Components> has = world.components(entity); has && is_ground(*has)) {
            CRUMPLE_TRY(world.despawn(entity));
        }
    }
    CRUMPLE_TRY_ASSIGN(const Pose start, add_ground(world, map, level));
    CRUMPLE_TRY(world.reset(level.player, {.position = start.position + Vec3{0, 1, 0}, .rotation = start.rotation}));
    return world.reset(level.player);
}

Status load_scene_level(World& world, const Options& options, Level& level) {
    level.scene = options.file;
    CRUMPLE_TRY(load_scene(world, level.scene));
    if (const std::vector<Entity> candidates = steerable(world); !candidates.empty()) {
        const Result<Entity> named = world.find("Player");
        level.player = named && std::ranges::count(candidates, *named) > 0 ? *named : candidates.front();
    }
    bool can_stand = false;
    int things = 0;
    for (const Entity entity : world.entities()) {
        const Components has = *world.components(entity);
        can_stand = can_stand || (has.body && has.body->kind != BodyKind::dynamic) || has.vessel || has.car_drive;
        things += has.part ? 0 : 1;
    }
    if (!options.map.empty() || (level.player && !can_stand)) {
        return move_to_map(world, options.map, level);
    }
    level.is_bare = things == 2 && world.input(level.player);
    return {};
}

} // namespace

Result<Level> load_level(World& world, const Options& options) {
    const std::string name = std::filesystem::path(options.file).filename().string();
    Level level{.title = name.empty() ? "sedan" : name.substr(0, name.find('.', 1))};
    const auto load_file = is_scene(options.file) ? load_scene_level : load_model_level;
    CRUMPLE_TRY((options.derby ? load_derby_level : load_file)(world, options, level));
    return level;
}

std::vector<Entity> steerable(const World& world) {
    std::vector<Entity> vacant;
    std::vector<Entity> driven;
    for (const Entity entity : world.entities()) {
        const Components has = *world.components(entity);
        const bool has_engine = has.vehicle && std::ranges::any_of(has.vehicle->overrides->axles, &AxleDesc::driven);
        if (has_engine || has.car_drive || has.vessel) {
            (has.path_driver ? driven : vacant).push_back(entity);
        }
    }
    return vacant.empty() ? driven : vacant;
}

} // namespace crumple::play
