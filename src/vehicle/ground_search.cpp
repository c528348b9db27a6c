#include "vehicle/ground_search.hpp"

#include "vehicle/rules.hpp"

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
void keep_nearer(Support& best, const Support& candidate) {
    const auto rank = [](const Support& s) {
        return std::tie(s.touch.length, s.body, s.touch.normal.y, s.touch.normal.x, s.touch.normal.z, s.friction,
                        s.surface);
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

bool search_triangles(const GroundSearch& search, const TriangleBlock& block, std::span<const TriangleOwner> owners,
                      std::span<Support> supports) {
    const std::uint32_t filled = (1U << std::min(owners.size(), lane_count)) - 1;
    std::array<std::uint32_t, 2 * max_axles> under;
    const std::uint32_t near_hull = search.sift(block, search.frame, search.hull, search.probes, under);

    for (std::size_t i = 0; i < search.probes.size(); ++i) {
        const Probe& probe = search.probes[i];
        for (std::uint32_t left = under[i] & filled; left != 0; left &= left - 1) {
            const auto t = static_cast<std::size_t>(std::countr_zero(left));
            const std::optional<Touch> touch =
                probe.half_width > 0
                    ? lower_cylinder(search.frame, probe, block.a[t], block.b[t], block.c[t], supports[i].touch.length)
                    : lower_ray(search.frame, probe, block.a[t], block.b[t], block.c[t]);
            if (touch) {
                keep_nearer(supports[i], {owners[t].body, *touch, owners[t].friction, owners[t].surface, false});
            }
        }
    }
    for (std::uint32_t left = near_hull & filled; left != 0; left &= left - 1) {
        const auto t = static_cast<std::size_t>(std::countr_zero(left));
        if (intersects(search.frame, search.hull, block.a[t], block.b[t], block.c[t])) {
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

void search_body(const GroundSearch& search, physics::BodyId body, std::span<Support> supports) {
    const physics::BodyDef& def = search.scene.def(body);
    if (def.layer == debris_layer || (def.collides_with & 1U) == 0) {
        return;
    }
    const Bounds bounds = search.scene.bounds(body);
    for (std::size_t i = 0; i < search.probes.size(); ++i) {
        const Probe& probe = search.probes[i];
        const auto hit =
            overlap(bounds, in_world(search.frame, box_of(probe))) ? cast_at(search, body, probe) : std::nullopt;
        if (hit && hit->distance > 0 && dot(hit->normal, search.frame.axes.y) >= least_upright) {
            const Touch touch{hit->distance - (probe.half_width > 0 ? 0 : probe.radius), hit->normal};
            keep_nearer(supports[i],
                        {body, touch, hit->material.friction, hit->material.surface, def.kind != BodyKind::fixed});
        }
    }
}

} // namespace

bool find_ground(const GroundSearch& search, GroundCache& cache, std::span<Support> supports) {
    refresh(search, cache);
    std::ranges::fill(supports, Support{physics::no_body, {1e6f, {0, 1, 0}}, 0, Surface::asphalt, false});

    bool clear = true;
    for (std::size_t i = 0; i < cache.blocks().size(); ++i) {
        clear &= search_triangles(search, cache.blocks()[i], cache.owners().subspan(i * lane_count), supports);
    }
    for (const physics::BodyId body : cache.curved()) {
        clear &= !overlap(search.scene.bounds(body), grown(in_world(search.frame, search.hull), -slack));
        search_body(search, body, supports);
    }
    for (const physics::BodyId body : search.neighbours) {
        search_body(search, body, supports);
    }
    return clear;
}

} // namespace crumple::vehicle
