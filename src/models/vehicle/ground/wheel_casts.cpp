#include "models/vehicle/ground/wheel_casts.hpp"

#include "collision/triangles.hpp"

#include <array>
#include <bit>
#include <tuple>

namespace crumple::vehicle {
namespace {

using WheelBoxes = std::array<Bounds, 2 * max_axles>;

/// One bit for each of `boxes` that overlaps `box`. It has no branches, since none could be predicted.
WheelSet overlapping(std::span<const Bounds> boxes, const Bounds& box) {
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Vec3 gap = max(boxes[i].min - box.max, box.min - boxes[i].max);
        const float level_gap = std::max(gap.x, gap.z);
        found |= static_cast<std::uint32_t>(std::max(level_gap, gap.y) <= 0) << i;
    }
    return found;
}

template <class Visit> void for_each_wheel(WheelSet wheels, const Visit& visit) { for_each_lane(wheels, visit); }

/// A total order, so that the winner does not depend on the order of the candidates.
inline void keep_nearer(WheelHit& best, const WheelHit& candidate) {
    const auto ties = [](const WheelHit& s) {
        const auto& [rank, length, normal, is_edge, side] = s.probe_hit;
        return std::tie(s.body, normal.y, normal.x, normal.z, s.friction, s.surface, length, is_edge, side);
    };
    if (candidate.probe_hit.rank < best.probe_hit.rank ||
        (candidate.probe_hit.rank == best.probe_hit.rank && ties(candidate) < ties(best))) {
        best = candidate;
    }
}

inline void cast_at_triangle(const WheelCasts& casts, const Probe& probe, std::size_t triangle, WheelHit& best) {
    const TriangleInfo& info = casts.cache.triangle_infos()[triangle];
    if (const auto hit =
            cast_cylinder(casts.frame, probe, casts.cache.corners(triangle), info.normal, best.probe_hit.rank)) {
        keep_nearer(best, {static_cast<physics::BodyId>(info.body), *hit, info.friction, surface_of(info.surface)});
    }
}

void cast_at_body(const WheelCasts& casts, const Probe& probe, physics::BodyId body, bool is_ray, WheelHit& best) {
    // The shape's cast does not say whether it met an edge. A face is seldom this far from level with the chassis.
    constexpr float edge_sine = 0.05f;
    const auto& [scene, origin, velocity, filter] = casts.from;
    const Vec3 up = casts.frame.axes.y;
    const Vec3 anchor = casts.frame.origin + casts.frame.axes * probe.anchor;
    const Quat turned = casts.rotation * normalized(Quat{0, -probe.axle.z, 0, 1 + probe.axle.x});
    // The cast starts higher still under a track, which may sink deeper into an edge.
    const float lift = is_ray ? 0 : probe.lift();
    const std::optional<physics::Hit> hit =
        is_ray ? scene.cast_ray_at(body, {anchor, -up, probe.reach + probe.radius}, origin)
               : scene.cast_cylinder_at(body, {anchor + up * (2 * lift), -up, probe.reach + lift}, turned,
                                        probe.edge_radius, probe.half_tread, origin);
    if (!hit || hit->distance <= 0 || dot(hit->normal, up) < min_up_cosine) {
        return;
    }
    ProbeHit probe_hit = ray_hit(hit->distance - probe.radius, hit->normal);
    if (!is_ray) {
        const Vec3 normal = inverse(turned) * hit->normal;
        const float length = hit->distance - lift;
        const bool is_edge = std::abs(normal.z) > edge_sine;
        if (is_edge && !probe.can_climb(length, normal)) {
            return;
        }
        const float to_plane = dot(anchor - hit->point, hit->normal) / normal.y;
        probe_hit = {length + steepness_rank(normal),
                     (is_edge ? length + probe.support(normal) / normal.y : to_plane) - probe.radius, hit->normal,
                     is_edge};
    }
    keep_nearer(best, {body, probe_hit, hit->material.friction, hit->material.surface,
                       scene.def(body).kind != BodyKind::fixed});
}

/// Raises a hit to the highest ground that the wheel has rolled over since the last step. `cast(probe, best)` finds it.
template <class Cast> void look_back(const WheelCasts& casts, Probe probe, WheelHit& hit, const Cast& cast) {
    constexpr float spacing = 0.6f; // of the radius. Between two casts the tyre misses 5% of that in height.
    constexpr float most_casts = 6;
    constexpr float least_rise = 0.002f; // m
    if (!hit.is_found()) {
        return;
    }
    // A wheel that is coming down was higher. One that is going up is taken to have been where it is.
    const Vec3 back{-casts.travel.x, std::max(-casts.travel.y, 0.0f), -casts.travel.z};
    const auto count = static_cast<int>(std::min(std::ceil(length(back) / (spacing * probe.radius)), most_casts));
    WheelHit highest;
    highest.probe_hit.rank = hit.probe_hit.rank - least_rise;
    for (int i = 1; i < count; ++i) {
        probe.anchor += back / static_cast<float>(count);
        cast(probe, highest);
    }
    if (highest.is_found() && hit.probe_hit.rank <= probe.reach + least_rise) {
        hit.probe_hit.length -= hit.probe_hit.rank - highest.probe_hit.rank;
        hit.probe_hit.rank = highest.probe_hit.rank;
    }
}

Bounds box_in_chassis(const Frame& frame, const Corners& corners) {
    const Mat3 to_chassis = transposed(frame.axes);
    return collision::bounds_of({to_chassis * (corners[0] - frame.origin), to_chassis * (corners[1] - frame.origin),
                                 to_chassis * (corners[2] - frame.origin)});
}

template <class BoxOf> std::span<const Bounds> boxes_of(std::span<const Probe> probes, const BoxOf& box_of) {
    thread_local WheelBoxes boxes;
    std::ranges::transform(probes, boxes.begin(), box_of);
    return std::span(boxes).first(probes.size());
}

} // namespace

Bounds reach_of(const Probe& probe, bool is_ray) {
    const Vec3 side = splat(cache_slack) + (is_ray ? Vec3{} : Vec3{probe.footprint.x, 0, probe.footprint.y});
    return {probe.anchor - side - Vec3{0, probe.reach + probe.radius, 0},
            probe.anchor + side + Vec3{0, probe.lift(), 0}};
}

Bounds surroundings_of(const Probe& probe, Vec3 travel) {
    Bounds box = reach_of(probe, false);
    box.max.y += probe.top;
    const Vec3 margin = abs(travel) + splat(wheel_margin - 2 * cache_slack);
    return {box.min - margin, box.max + margin};
}

void WheelCasts::cast_cylinders(const CastKernels& kernels) const {
    for (std::size_t first = 0; first < cache.triangle_infos().size(); first += triangles_in_set) {
        std::array<TriangleSet, 2 * max_axles> under;
        kernels.cull(cache, first, frame, probes, under);
        for_each_wheel(present, [&](std::size_t i) {
            for (TriangleSet left = under[i]; left != 0; left &= left - 1) {
                cast_at_triangle(*this, probes[i], first + static_cast<std::size_t>(std::countr_zero(left)), hits[i]);
            }
        });
    }
}

bool WheelCasts::stands() const {
    bool any = false;
    bool all = true;
    for_each_wheel(present, [&](std::size_t i) {
        const ProbeHit& hit = hits[i].probe_hit;
        any |= hits[i].is_found();
        all &= !hits[i].is_found() || (!hit.is_edge && dot(hit.normal, frame.axes.y) > standing_cosine);
    });
    return any && all;
}

bool WheelCasts::meet_rough_ground() const {
    // Smooth ground is within the first of a wheel's hit, and within the second of the chassis if the wheel stands.
    constexpr float level_cosine = 0.9962f;
    constexpr float steep_cosine = standing_cosine - 0.1f;
    const std::span boxes = boxes_of(probes, [&](const Probe& probe) { return surroundings_of(probe, travel); });
    const std::span infos = cache.triangle_infos();
    // A wheel that has found nothing goes by one that has.
    std::optional<Vec3> any_normal;
    for_each_wheel(present,
                   [&](std::size_t i) { any_normal = hits[i].is_found() ? hits[i].probe_hit.normal : any_normal; });
    WheelSet rough = 0;
    bool may_collide = false;
    for (std::size_t t = 0; t < infos.size(); ++t) {
        const bool is_steep = std::abs(dot(infos[t].normal, frame.axes.y)) < steep_cosine;
        WheelSet wheels = 0;
        for_each_wheel(present, [&](std::size_t i) {
            const Vec3 normal = hits[i].is_found() ? hits[i].probe_hit.normal : any_normal.value_or(Vec3{});
            const bool differs = std::abs(dot(infos[t].normal, normal)) < level_cosine;
            set_lane(wheels, i, differs || is_steep);
        });
        wheels &= wheels == 0 ? 0 : overlapping(boxes, box_in_chassis(frame, cache.corners(t)));
        for_each_wheel(wheels, [&](std::size_t i) {
            const bool collides = is_steep || !any_normal;
            if ((!has_lane(rough, i) || (collides && !may_collide)) && intersects(frame, boxes[i], cache.corners(t))) {
                set_lane(rough, i, true);
                may_collide |= collides;
            }
        });
    }
    if (rough != 0) {
        cast_on_rough_ground(rough, boxes);
    }
    return may_collide;
}

void WheelCasts::cast_on_rough_ground(WheelSet rough, std::span<const Bounds> boxes) const {
    thread_local std::vector<std::pair<std::size_t, WheelSet>> near;
    near.clear();
    for (std::size_t t = 0; t < cache.triangle_infos().size(); ++t) {
        if (const WheelSet wheels = rough & overlapping(boxes, box_in_chassis(frame, cache.corners(t))); wheels != 0) {
            near.emplace_back(t, wheels);
        }
    }
    for_each_wheel(rough, [&](std::size_t i) {
        const auto cast = [&](const Probe& probe, WheelHit& best) {
            for (const auto& [triangle, wheels] : near) {
                if (has_lane(wheels, i)) {
                    cast_at_triangle(*this, probe, triangle, best);
                }
            }
        };
        if (WheelHit whole; are_rays) {
            cast(probes[i], whole);
            const bool is_better = whole.probe_hit.rank <= hits[i].probe_hit.rank + probes[i].crown;
            hits[i] = whole.is_found() && is_better ? whole : hits[i];
        }
        look_back(*this, probes[i], hits[i], cast);
    });
}

bool WheelCasts::meet_curved_bodies() const {
    const std::span boxes =
        boxes_of(probes, [&](const Probe& probe) { return in_world(frame, surroundings_of(probe, travel)); });
    // In the order of their ids, since each looks back from the hit so far.
    thread_local std::vector<physics::BodyId> bodies;
    bodies.assign(cache.curved().begin(), cache.curved().end());
    std::ranges::sort(bodies);
    bool may_collide = false;
    for (const physics::BodyId body : bodies) {
        const Bounds bounds = from.scene.bounds(body);
        const Vec3 half = half_extents(bounds);
        for_each_wheel(present & overlapping(boxes, {bounds.min - from.origin, bounds.max - from.origin}),
                       [&](std::size_t i) {
                           // A ray does for a hill, but not for a log.
                           const bool is_ray = are_rays && std::min({half.x, half.y, half.z}) > 4 * probes[i].radius;
                           const auto cast = [&](const Probe& probe, WheelHit& best) {
                               cast_at_body(*this, probe, body, is_ray, best);
                           };
                           cast(probes[i], hits[i]);
                           if (!is_ray) {
                               look_back(*this, probes[i], hits[i], cast);
                           }
                           may_collide = true;
                       });
    }
    return may_collide;
}

void WheelCasts::meet_moving_bodies(std::span<const physics::BodyId> bodies) const {
    const std::span boxes =
        boxes_of(probes, [&](const Probe& probe) { return in_world(frame, reach_of(probe, are_rays)); });
    for (const physics::BodyId body : bodies) {
        const Bounds& bounds = from.scene.swept_bounds(body);
        const WheelSet wheels = present & overlapping(boxes, {bounds.min - from.origin, bounds.max - from.origin});
        for_each_wheel(wheels, [&](std::size_t i) { cast_at_body(*this, probes[i], body, are_rays, hits[i]); });
    }
}

} // namespace crumple::vehicle
