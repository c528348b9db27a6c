// What a game does to the vehicle that is driven.
#include "apps/effects/scenery.hpp"
#include "apps/hitches.hpp"
#include "game.hpp"

#include <crumple/scene.hpp>
#include <fmt/ranges.h>

#include <algorithm>

namespace crumple::play {
namespace {

bool tows(const World& world, Entity tractor, Entity trailer) {
    const Result<Components> has = world.input(trailer) ? world.components(trailer) : Error{};
    return has &&
           std::ranges::any_of(app::hitches_of(*has), [&](const Joint& joint) { return joint.other == tractor; });
}

/// With its trailer. With no entity, that of all that moves.
Bounds picture_bounds(World& world, Entity entity, const Pose& pose) {
    Bounds bounds;
    for (const Drawable& drawable : world.drawables({.max_vertices = 0})) {
        if (entity ? drawable.entity == entity || tows(world, entity, drawable.entity) : !drawable.scenery) {
            const ModelInfo info = model_info(*drawable.model);
            bounds = merged(bounds, to_affine(inverse(pose)) * drawable.transform * Bounds{info.min, info.max});
        }
    }
    return is_empty(bounds) ? box_around({}, splat(1.5f)) : grown(bounds, 0.01f);
}

/// How far an upright body has to move for its corners to be out of the walls and cliffs around it.
Vec3 way_out_of_walls(const World& world, const Pose& pose, const Bounds& bounds) {
    constexpr float steep = 0.7f; // The greatest upward share of a wall's normal.
    Vec3 shift;
    for (const float x : {bounds.min.x, bounds.max.x}) {
        for (const float z : {bounds.min.z, bounds.max.z}) {
            const Vec3 reach = pose.rotation * Vec3{x, 0, z};
            const std::optional<RayHit> wall =
                effects::first_fixed(world, {pose.position + shift, reach, length(reach)});
            if (wall && std::abs(wall->normal.y) < steep) {
                const Vec3 away = normalized(Vec3{wall->normal.x, 0, wall->normal.z});
                shift += away * dot(wall->point - (pose.position + shift + reach), away);
            }
        }
    }
    return shift;
}

bool has_electric_engine(const Components& has) {
    return has.vehicle && has.vehicle->overrides->engine.kind == EngineKind::electric;
}

constexpr const char* scene_ending = ".scene.json";
constexpr const char* copy_ending = ".rig.glb";

std::string free_name(const std::filesystem::path& folder, const std::string& title) {
    std::string name = title;
    std::error_code unseen;
    const auto has = [&](const char* ending) { return exists(folder / (name + ending), unseen); };
    for (int number = 2; has(scene_ending) || has(copy_ending); ++number) {
        name = fmt::format("{}-{}", title, number);
    }
    return name;
}

/// A world with no level set has water at 0 if it has waves or a vessel.
bool is_under_water(const World& world, Vec3 point) {
    constexpr float puddle = 0.05f; // m
    const bool has_water =
        world.config().water_level || !world.config().waves.empty() ||
        std::ranges::any_of(world.entities(), [&](Entity each) { return world.components(each)->vessel.has_value(); });
    const Result<float> height = world.water_height(point.x, point.z);
    return has_water && height && point.y < *height - puddle;
}

} // namespace

void Game::take(Entity vehicle) {
    if (!world_.name(vehicle)) {
        const std::vector<Entity> candidates = steerable(world_);
        vehicle = candidates.empty() ? Entity{} : candidates.front();
    }
    if (!vehicle && !player() && !is_empty(bounds_)) {
        return;
    }
    level_.player = vehicle;
    has_stepped_ = false;
    homes_.try_emplace(vehicle, pose(vehicle));
    bounds_ = picture_bounds(world_, vehicle, pose(vehicle));
    const Components has = tuning_.current(world_, vehicle);
    is_electric_ = has_electric_engine(has);
    has_tracks_ = has.vehicle && has.vehicle->overrides->tracks;
    sent_.reset();
    has_jumped_ = true;
}

void Game::next_vehicle() {
    branch();
    const std::vector<Entity> candidates = steerable(world_);
    const auto later = std::ranges::upper_bound(candidates, player());
    if (candidates.empty()) {
        notify("hint", "There is nothing to steer in this scene");
        return;
    }
    if (sent_) {
        succeeds(steer(world_, player(), {}));
    }
    take(later != candidates.end() ? *later : candidates.front());
    record();
    notify("switched", *world_.name(player()));
}

Status Game::reset_vessel() {
    CRUMPLE_TRY_ASSIGN(const Components has, world_.components(player()));
    Transform3D place = has.transform.value_or(Transform3D{});
    place.position = homes_[player()].position;
    place.rotation = homes_[player()].rotation;
    CRUMPLE_TRY(world_.set(player(), {.transform = place}));
    return world_.set_velocity(player(), {});
}

Status Game::reset_car() {
    const Vec3 place = readings().state.position;
    const std::optional<RayHit> ground = effects::first_fixed(world_, {place + Vec3{0, bounds_.max.y, 0}});
    const bool is_dry = ground && !is_under_water(world_, ground->point);
    if (!is_dry) {
        return world_.reset(player(), {homes_[player()].position, homes_[player()].rotation});
    }
    CRUMPLE_TRY(world_.reset(player()));
    CRUMPLE_TRY_ASSIGN(const EntityState upright, world_.state(player()));
    const Vec3 shift = way_out_of_walls(world_, {upright.position, upright.rotation}, bounds_);
    CRUMPLE_TRY(world_.reset(player(), {upright.position + shift, upright.rotation}));
    return world_.reset(player());
}

void Game::reset() {
    branch();
    if (succeeds(readings().vessel ? reset_vessel() : reset_car())) {
        send_again();
        has_stepped_ = false;
        record();
        has_jumped_ = true;
        notify("reset", "Reset");
    }
}

void Game::repair() {
    branch();
    const bool only_floods = readings().vessel && !readings().damage;
    if (succeeds(only_floods ? world_.order(player(), Salvage{}) : world_.repair(player()))) {
        has_stepped_ = false;
        record();
        notify("repaired", "Repaired");
    }
}

void Game::shift(int gears) {
    if (readings().car) {
        branch();
        VehicleInput input = *world_.input(player());
        input.shift = gears;
        succeeds(world_.set_input(player(), input));
    }
}

Status Game::tune(const Components& wanted) {
    branch();
    CRUMPLE_TRY(tuning_.change(world_, player(), wanted));
    is_electric_ = has_electric_engine(wanted);
    send_again();
    record();
    return {};
}

Status Game::write_scene(const std::filesystem::path& folder) {
    const std::string name = free_name(folder, level_.title);
    const std::filesystem::path file = folder / (name + scene_ending);
    CRUMPLE_TRY_ASSIGN(World start, World::create());
    CRUMPLE_TRY(start.restore(start_));
    // Whoever opens it finds the vehicle at the top, and the viewer takes the first.
    CRUMPLE_TRY(save_scene(start, file, start.name(player()) ? player() : Entity{}));
    level_.scene = file;
    return {};
}

void Game::save(const std::filesystem::path& folder) {
    if (level_.scene.empty() && !succeeds(write_scene(folder))) {
        return;
    }
    const Result<std::vector<std::string>> left_out = tuning_.save(level_.scene);
    if (!left_out) {
        succeeds(left_out.error());
        return;
    }
    notify("saved", fmt::format("Saved in {}", level_.scene.string()));
    if (!left_out->empty()) {
        notify("hint", fmt::format("Not in that file, so not saved: {}", fmt::join(*left_out, ", ")));
    }
}

} // namespace crumple::play
