#include "models/vehicle/ground_search.hpp"

#include "models/vehicle/rules.hpp"

#include <array>
#include <bit>
#include <tuple>

namespace crumple::vehicle {
namespace {

/// m. It keeps rounding from deciding whether a triangle that matters is in the cache.
constexpr float slack = 0.05f;

Bounds in_world(const Frame& frame, const Bounds& box) {
    return grown(Affine{frame.axes.x, frame.axes.y, frame.axes.z, frame.origin} * box, slack);
}

Bounds box_of(const Probe& probe) {
    const Vec3 half{probe.footprint.x, 0, probe.footprint.y};
    return {probe.anchor - half - Vec3{0, probe.reach + probe.radius, 0}, probe.anchor + half};
}

/// A total order, so that the winner does not depend on the order of the candidates.
void keep_nearer(WheelHit& best, const WheelHit& candidate) {
    const auto rank = [](const WheelHit& s) {
        return std::tie(s.probe_hit.length, s.body, s.probe_hit.normal.y, s.probe_hit.normal.x, s.probe_hit.normal.z,
                        s.friction, s.surface);
    };
    if (rank(candidate) < rank(best)) {
        best = candidate;
    }
}

void refresh(const GroundSearch& search, GroundCache& cache) {
    if (cache.cover(search.scene, in_world(search.frame, merged(search.hull, search.wheels)), search.velocity)) {
        return;
    }
    std::array<Bounds, 2 * max_axles + 1> boxes{in_world(search.frame, search.hull)};
    for (std::size_t i = 0; i < search.probes.size(); ++i) {
        boxes[i + 1] = in_world(search.frame, box_of(search.probes[i]));
    }
    cache.cover_exactly(search.scene, std::span(boxes).first(search.probes.size() + 1));
}

/// Looks at one set of the cache's triangles, from `first` on.
bool search_triangles(const GroundSearch& search, const GroundCache& cache, std::size_t first,
                      std::span<WheelHit> wheel_hits) {
    const TriangleBlock* blocks = &cache.blocks()[first / lane_count];
    const std::span<const TriangleInfo> triangle_infos = cache.triangle_infos().subspan(first);
    const auto corners = [&](std::size_t t) {
        const TriangleBlock& block = blocks[t / lane_count];
        return Corners{block.a[t % lane_count], block.b[t % lane_count], block.c[t % lane_count]};
    };
    std::array<TriangleSet, 2 * max_axles> under;
    const TriangleSet near_hull = search.cull(blocks, std::min(triangle_infos.size(), triangles_in_set), search.frame,
                                              search.hull, search.probes, under);

    for (std::size_t i = 0; i < search.probes.size(); ++i) {
        const Probe& probe = search.probes[i];
        for (TriangleSet left = under[i]; left != 0; left &= left - 1) {
            const auto t = static_cast<std::size_t>(std::countr_zero(left));
            const TriangleInfo& info = triangle_infos[t];
            const auto offer = [&](const std::optional<ProbeHit>& probe_hit) {
                if (probe_hit) {
                    keep_nearer(wheel_hits[i], {info.body, *probe_hit, info.friction, info.surface, false});
                }
            };
            if (probe.half_width > 0) {
                offer(cast_cylinder(search.frame, probe, corners(t), info.normal, wheel_hits[i].probe_hit.length));
            } else {
                offer(cast_ray(search.frame, probe, corners(t)[0], info.normal));
            }
        }
    }
    for (TriangleSet left = near_hull; left != 0; left &= left - 1) {
        if (intersects(search.frame, search.hull, corners(static_cast<std::size_t>(std::countr_zero(left))))) {
            return false;
        }
    }
    return true;
}

std::optional<physics::Hit> cast_at(const GroundSearch& search, physics::BodyId body, const Probe& probe) {
    const Vec3 anchor = search.frame.origin + search.frame.axes * probe.anchor;
    if (probe.half_width == 0) {
        return search.scene.cast_ray_at(body, {anchor, -search.frame.axes.y, probe.reach + probe.radius});
    }
    const Quat steering = normalized(Quat{0, -probe.axle.z, 0, 1 + probe.axle.x});
    return search.scene.cast_cylinder_at(body, {anchor, -search.frame.axes.y, probe.reach}, search.rotation * steering,
                                         probe.radius, probe.half_width);
}

void search_body(const GroundSearch& search, physics::BodyId body, std::span<const Bounds> reaches,
                 std::span<WheelHit> wheel_hits) {
    const physics::BodyDef& def = search.scene.def(body);
    if (def.layer == debris_layer || (def.collides_with & 1U) == 0) {
        return;
    }
    const Bounds bounds = search.scene.bounds(body);
    for (std::size_t i = 0; i < search.probes.size(); ++i) {
        const Probe& probe = search.probes[i];
        const auto hit = overlap(bounds, reaches[i]) ? cast_at(search, body, probe) : std::nullopt;
        if (hit && hit->distance > 0 && dot(hit->normal, search.frame.axes.y) >= min_up_cosine) {
            const ProbeHit probe_hit{hit->distance - (probe.half_width > 0 ? 0 : probe.radius), hit->normal};
            keep_nearer(wheel_hits[i],
                        {body, probe_hit, hit->material.friction, hit->material.surface, def.kind != BodyKind::fixed});
        }
    }
}

} // namespace

bool find_ground(const GroundSearch& search, GroundCache& cache, std::span<WheelHit> wheel_hits) {
    refresh(search, cache);
    std::ranges::fill(wheel_hits, WheelHit{physics::no_body, {1e6f, {0, 1, 0}}, 0, Surface::asphalt, false});

    bool clear = true;
    for (std::size_t first = 0; first < cache.triangle_infos().size(); first += triangles_in_set) {
        clear &= search_triangles(search, cache, first, wheel_hits);
    }
    if (cache.curved().empty() && search.neighbours.empty()) {
        return clear;
    }
    std::array<Bounds, 2 * max_axles> reaches;
    std::ranges::transform(search.probes, reaches.begin(),
                           [&](const Probe& probe) { return in_world(search.frame, box_of(probe)); });
    for (const physics::BodyId body : cache.curved()) {
        clear &= !overlap(search.scene.bounds(body), grown(in_world(search.frame, search.hull), -slack));
        search_body(search, body, reaches, wheel_hits);
    }
    for (const physics::BodyId body : search.neighbours) {
        search_body(search, body, reaches, wheel_hits);
    }
    return clear;
}

} // namespace crumple::vehicle
