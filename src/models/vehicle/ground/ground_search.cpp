#include "models/vehicle/ground/ground_search.hpp"

#include "models/vehicle/ground/wheel_ground.hpp"

#include <array>

namespace crumple::vehicle {
namespace {

/// m. Origins lie on a grid of this size, within which a float resolves 0.01 mm.
constexpr float origin_spacing = 256;

Vec3 nearest_origin(Vec3 position) {
    const auto nearest = [](float x) { return std::floor(x / origin_spacing + 0.5f) * origin_spacing; };
    return {nearest(position.x), nearest(position.y), nearest(position.z)};
}

/// One for each thread, since filling it with defaults would cost as much as using it.
struct SearchScratch {
    std::array<HitLanes, 2 * max_axles> ray_hits;
    std::array<Probe, 2 * max_axles> probes{};
    std::array<WheelHit, 2 * max_axles> hits{};
    std::array<physics::BoxSearch, lane_count> searches;
};
thread_local SearchScratch search_scratch;

std::span<const Probe> probes_of(const Batch& batch, std::size_t lane) {
    const std::span probes = std::span(search_scratch.probes).first(batch.wheels.size());
    for (std::size_t i = 0; i < probes.size(); ++i) {
        set_probe(probes[i], batch, lane, i);
    }
    return probes;
}

void read_hit(const HitLanes& hits, std::size_t lane, WheelHit& hit) {
    hit.body = hits.length[lane] < no_ground ? static_cast<physics::BodyId>(hits.body[lane]) : physics::no_body;
    hit.probe_hit = ray_hit(hits.length[lane], {hits.normal_x[lane], hits.normal_y[lane], hits.normal_z[lane]});
    hit.friction = hits.friction[lane];
    hit.surface = surface_of(hits.surface[lane]);
    hit.moves = false;
}

/// The floor runs along the ground under the wheels, and touches the hull from below.
Region airspace_of(const Batch& batch, std::size_t lane, const Frame& frame, const Bounds& hull) {
    Vec3 normals;
    for (const WheelState& wheel : batch.wheels) {
        normals += wheel.ground.normal[lane] * wheel.ground.found[lane];
    }
    const Vec3 up = normalized(normals, frame.axes.y);
    const auto [middle, half] = extent_along(up, frame, hull);
    return {grown(in_world(frame, hull), cache_slack), up, middle - half - cache_slack};
}

} // namespace

GroundSearch::GroundSearch(Simd simd) : survey_kernel_(survey_kernel_for(simd)), cast_kernels_(cast_kernels_for(simd)) {
    forget_scenery();
}

void GroundSearch::forget_scenery() {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        forget_scenery(lane);
    }
}

void GroundSearch::forget_scenery(std::size_t lane) {
    survey_.ground.set(lane, {});
    survey_.air.set(lane, {});
    grounds_[lane].forget();
}

void GroundSearch::locate(std::size_t lane, const physics::Scene& scene, const LaneBody& vehicle,
                          ChassisExchange& chassis) {
    if (vehicle.filter != filters_[lane]) {
        filters_[lane] = vehicle.filter;
        forget_scenery(lane);
    }
    const physics::BodyId body = vehicle.body;
    Vec3& origin = origins_[lane];
    physics::Motion motion = scene.motion(body, origin);
    // Well inside its cell, the last origin is sure to be the nearest still.
    if (const Vec3 away = abs(motion.pose.position); std::max({away.x, away.y, away.z}) > origin_spacing / 2 - 1) {
        if (const Vec3 nearest = nearest_origin(scene.motion(body).pose.position); nearest != origin) {
            origin = nearest;
            motion = scene.motion(body, origin);
            forget_scenery(lane);
        }
    }
    const Quat rotation = motion.pose.rotation;
    survey_.position.set(lane, motion.pose.position);
    survey_.rotation_xyz.set(lane, {rotation.x, rotation.y, rotation.z});
    survey_.rotation_w[lane] = rotation.w;
    chassis.position.set(lane, origin + motion.pose.position);
    chassis.linear_velocity.set(lane, motion.linear_velocity);
    chassis.angular_velocity.set(lane, motion.angular_velocity);
}

Pose GroundSearch::pose(std::size_t lane) const {
    const Vec3 axis = survey_.rotation_xyz[lane];
    return {survey_.position[lane], {axis.x, axis.y, axis.z, survey_.rotation_w[lane]}};
}

Frame GroundSearch::frame(std::size_t lane, const ChassisExchange& chassis) const {
    return {survey_.position[lane], {chassis.axes[0][lane], chassis.axes[1][lane], chassis.axes[2][lane]}};
}

void GroundSearch::note_airspace(std::size_t lane, const Region& covered) {
    survey_.air.set(lane, covered);
    set_lane(survey_.air_is_stale, lane, false);
    set_lane(has_obstacles_, lane, !obstacles_[lane].is_empty());
}

// Returns false where the ground is too finely divided.
bool GroundSearch::cover_track(std::size_t lane, const physics::Scene& scene, const Batch& batch,
                               const ChassisExchange& chassis) {
    GroundCache& cache = grounds_[lane];
    if (cache.waits_to_gather()) {
        return false;
    }
    const Viewpoint from{scene, origins_[lane], chassis.linear_velocity[lane], filters_[lane]};
    const Frame here = frame(lane, chassis);
    const Bounds wheels = grown(survey_.swept_wheels[lane], cache_slack);
    const Bounds hull = survey_.swept_hull[lane];
    const Scenery* scenery = cache.gather(from, in_world(here, merged(wheels, hull)));
    if (scenery == nullptr) {
        survey_.ground.box.set(lane, {});
        return false;
    }
    survey_.ground.set(lane, cache.cover_all(from, *scenery, here, wheels));
    note_airspace(lane, obstacles_[lane].cover(*scenery, airspace_of(batch, lane, here, hull)));
    note_ground(lane);
    return true;
}

void GroundSearch::note_ground(std::size_t lane) {
    set_lane(is_uneven_, lane, !grounds_[lane].curved().empty() || !grounds_[lane].is_smooth());
}

void GroundSearch::aim_search(std::size_t lane, const Batch& batch, const ChassisExchange& chassis, bool is_narrow,
                              physics::BoxSearch& search) const {
    search.origin = origins_[lane];
    search.filter = filters_[lane];
    search.frame = {chassis.axes[0][lane], chassis.axes[1][lane], chassis.axes[2][lane], survey_.position[lane]};
    search.boxes.resize(batch.wheels.size());
    std::ranges::transform(probes_of(batch, lane), search.boxes.begin(), [&](const Probe& probe) {
        return is_narrow ? reach_of(probe, !has_lane(survey_.cylinders, lane))
                         : grown(surroundings_of(probe, survey_.travel[lane]), cache_slack);
    });
}

void GroundSearch::refill(LaneSet lanes, const physics::Scene& scene, const Batch& batch,
                          const ChassisExchange& chassis) {
    const std::span searches = search_scratch.searches;
    std::size_t count = 0;
    LaneSet searching = 0;
    for_each_lane(lanes, [&](std::size_t lane) {
        if (cover_track(lane, scene, batch, chassis)) {
            return;
        }
        physics::BoxSearch& search = searches[count];
        const Viewpoint from{scene, origins_[lane], chassis.linear_velocity[lane], filters_[lane]};
        const bool is_smooth =
            grounds_[lane].asks_if_smooth(from, in_world(frame(lane, chassis), survey_.swept_wheels[lane]));
        aim_search(lane, batch, chassis, is_smooth, search);
        if (!grounds_[lane].covers_each(search, chassis.linear_velocity[lane])) {
            grounds_[lane].prefetch();
            set_lane(searching, lane, true);
            ++count;
        } else {
            note_ground(lane);
        }
    });
    scene.collect_fixed(searches.first(count));
    count = 0;
    for_each_lane(searching, [&](std::size_t lane) {
        grounds_[lane].cover_each(searches[count++]);
        note_ground(lane);
    });
}

LaneSet GroundSearch::cast_rays(LaneSet lanes, LaneSet plain, const physics::Scene& scene, const StepSettings& settings,
                                Batch& batch, ChassisExchange& chassis) {
    survey_kernel_(batch, settings.dt, chassis, survey_);
    refill(lanes & survey_.ground_is_stale, scene, batch, chassis);
    const LaneSet rays = lanes & ~survey_.cylinders;
    plain &= rays & ~is_uneven_;
    wheels_may_collide_ = 0;
    return lanes & ~cast_kernels_.cast_rays({survey_, chassis, grounds_, settings.surfaces, rays, plain}, batch,
                                            std::span(search_scratch.ray_hits).first(batch.wheels.size()));
}

std::span<WheelHit> GroundSearch::find_hits(std::size_t lane, const physics::Scene& scene, const Batch& batch,
                                            const ChassisExchange& chassis,
                                            std::span<const physics::BodyId> neighbours) {
    const Frame here = frame(lane, chassis);
    const Viewpoint from{scene, origins_[lane], {}, filters_[lane]};
    GroundCache& cache = grounds_[lane];
    const std::span probes = probes_of(batch, lane);
    const std::span hits = std::span(search_scratch.hits).first(probes.size());
    const bool are_rays = !has_lane(survey_.cylinders, lane);
    WheelSet present = 0;
    for (std::size_t i = 0; i < hits.size(); ++i) {
        set_lane(present, i, batch.wheels[i].present[lane] > 0);
        if (are_rays) {
            read_hit(search_scratch.ray_hits[i], lane, hits[i]);
        } else {
            hits[i] = {};
        }
    }
    const WheelCasts casts{from,    cache,  here, pose(lane).rotation, survey_.travel[lane], are_rays,
                           present, probes, hits};
    if (!are_rays) {
        casts.cast_cylinders(cast_kernels_);
    }
    bool may_collide = false;
    if (!cache.is_smooth() || !casts.stands()) {
        if (cache.is_narrow()) {
            physics::BoxSearch& search = search_scratch.searches[0];
            aim_search(lane, batch, chassis, false, search);
            scene.collect_fixed({&search, 1});
            cache.forget();
            cache.cover_each(search);
        }
        may_collide = casts.meet_rough_ground();
    }
    if (!cache.curved().empty()) {
        may_collide |= casts.meet_curved_bodies();
    }
    if (!neighbours.empty()) {
        casts.meet_moving_bodies(neighbours);
    }
    set_lane(wheels_may_collide_, lane, may_collide);
    return hits;
}

LaneSet GroundSearch::find_clear(LaneSet lanes, const physics::Scene& scene, const Batch& batch,
                                 const ChassisExchange& chassis) {
    lanes &= ~wheels_may_collide_;
    LaneSet clear = lanes;
    for_each_lane(lanes & (survey_.air_is_stale | has_obstacles_), [&](std::size_t lane) {
        const Viewpoint from{scene, origins_[lane], chassis.linear_velocity[lane], filters_[lane]};
        const Frame here = frame(lane, chassis);
        const Bounds hull = survey_.swept_hull[lane];
        ObstacleCache& cache = obstacles_[lane];
        if (has_lane(survey_.air_is_stale, lane)) {
            note_airspace(lane, cache.cover(from, airspace_of(batch, lane, here, hull)));
        }
        set_lane(clear, lane, cache.is_clear(from, here, hull));
    });
    return clear;
}

} // namespace crumple::vehicle
