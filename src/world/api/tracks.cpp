// A whole track in one call.
#include "core/error.hpp"
#include "physics/casts.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"
#include "world/track/road_plan.hpp"

namespace crumple {
namespace {

/// The ground at a straight's start, unless something hangs over that or stands on its first stretch.
std::optional<Vec3> open_start(const physics::CompiledBody& track, const world::Straight& straight) {
    const std::optional<physics::Hit> ground = physics::cast_ray_at(track, {}, {straight.start + Vec3{0, 26, 0}});
    const Vec3 way = straight.end - straight.start;
    const bool is_open =
        ground && std::abs(ground->point.y - straight.start.y) < 0.5f &&
        !physics::cast_ray_at(track, {},
                              {straight.start + Vec3{0, 1, 0}, normalized(way), std::min(40.0f, length(way))});
    return is_open ? std::optional(ground->point) : std::nullopt;
}

Error about_track(Error error) {
    constexpr std::string_view shape = "Model.";
    error.path = error.path.starts_with(shape) ? error.path.substr(shape.size()) : "path";
    return error;
}

Result<SpawnedTrack> find_start_and_lap(world::AssetCache& assets, const ModelShape& shape) {
    Hasher unused;
    CRUMPLE_TRY(validate(Shape(shape)));
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, assets.solid(shape, {splat(1)}, unused));
    CRUMPLE_TRY_ASSIGN(const Model model, assets.geometry(shape, splat(1)));
    const physics::CompiledBody track({.kind = BodyKind::fixed, .colliders{{solid}}});
    const world::LevelFaces level = world::level_faces(model, shape.surfaces);
    for (const std::vector<world::Face>* faces : {&level.road, &level.all}) {
        if (faces->empty()) {
            continue;
        }
        world::RoadPlan plan(*faces);
        if (faces == &level.road) {
            CRUMPLE_TRY_ASSIGN(const physics::SolidPtr box, physics::make_solid(BoxShape{plan.clearance()}));
            plan.keep_clear([&](Vec3 center) { return overlaps(track, {.origin = -center}, *box, {}); });
        }
        if (const auto best = plan.longest_straight(
                [&](const world::Straight& each) { return open_start(track, each).has_value(); })) {
            const Vec3 way = best->end - best->start;
            return SpawnedTrack{.start{*open_start(track, *best), rotation_about({0, 1, 0}, math::atan2(way.x, way.z))},
                                .lap = faces == &level.road ? plan.lap(*best) : std::vector<Vec3>()};
        }
    }
    return fail(ErrorCode::model, "",
                "'{}' has no open, level ground with room for a car; give a model in metres that is upright along +Y",
                shape.path);
}

} // namespace

Result<SpawnedTrack> World::spawn_track(std::string_view name, const std::string& path,
                                        const std::vector<MaterialSurface>& surfaces) {
    const FloatMode mode;
    const ModelShape shape{.path = path, .surfaces = surfaces, .track = true};
    Result<SpawnedTrack> track = find_start_and_lap(simulation_->assets, shape);
    if (!track) {
        return about_track(track.error());
    }
    CRUMPLE_TRY_ASSIGN(track->entity, spawn(name, {.mesh_renderer = MeshRenderer{path},
                                                   .body = Body{.kind = BodyKind::fixed, .shape = shape}}));
    return track;
}

} // namespace crumple
