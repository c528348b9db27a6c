#include "tools/rig/fastenings.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "models/damage/local_hit.hpp"
#include "tools/rig/hull.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

struct Fastening {
    float mass_share = 0;   ///< Of the whole car's.
    float break_speed = 0;  ///< m/s. A hit right on the part that changes the car's speed this much tears it off.
    float reach = 0;        ///< m
    float detach_speed = 0; ///< m/s
};

// In a crash test at 56 km/h, which with its rebound is 17 m/s, a hood and a bumper stay on.
constexpr Fastening fastening_of(PartKind kind) {
    switch (kind) {
    case PartKind::hood: return {0.012f, 25, 1.5f, 4};
    case PartKind::door: return {0.018f, 15, 1.1f, 2};
    case PartKind::bumper: return {0.007f, 20, 0.8f, 2};
    case PartKind::mirror: return {0.001f, 0.5f, 0.8f, 2};
    case PartKind::spoiler: return {0.004f, 5, 0.8f, 2};
    case PartKind::boot: return {0.009f, 22, 1.1f, 2};
    }
    return {};
}

Vec3 farthest(std::span<const Vec3> points, Vec3 direction) {
    return std::ranges::max(points, {}, [&](Vec3 point) { return dot(point, direction); });
}

/// The middle of the points that lie farthest along a direction.
Vec3 edge_of(std::span<const Vec3> points, Vec3 direction) {
    constexpr float depth = 0.05f; // m
    const float limit = dot(farthest(points, direction), direction) - depth;
    Bounds edge;
    for (const Vec3 point : points) {
        edge = dot(point, direction) > limit ? merged(edge, point) : edge;
    }
    return center(edge);
}

/// At most 14 points, since a swinging part is a body of its own: towards the corners and the sides of its box.
std::vector<Vec3> few_corners(std::span<const Vec3> points, Vec3 half) {
    std::vector<Vec3> corners;
    for (const Vec3 way : {Vec3{1, 1, 1}, {1, 1, -1}, {1, -1, 1}, {1, -1, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
        const Vec3 direction{way.x / half.x, way.y / half.y, way.z / half.z};
        corners.insert(corners.end(), {farthest(points, direction), farthest(points, -direction)});
    }
    return corners;
}

/// `middle` is that of the part in the car's frame, and `points` are measured from it.
std::optional<PartHinge> hinge_of(PartKind kind, Vec3 middle, std::span<const Vec3> points) {
    const auto lid = [&](float way, float least, float most) {
        const Vec3 edge = edge_of(points, normalized(Vec3{0, 1, -way}));
        return PartHinge{{0, edge.y, edge.z}, {-way, 0, 0}, most, 0.3f, least};
    };
    switch (kind) {
    case PartKind::hood: return lid(1, 0.04f, 0.1f); // Its safety catch holds.
    case PartKind::boot: return lid(-1, 0.35f, 1);
    case PartKind::door:
        return PartHinge{edge_of(points, {0, 0, 1}), {0, middle.x > 0 ? -1.0f : 1.0f, 0}, 1.1f, 0.4f, 0.3f};
    case PartKind::bumper:
        // Its free end drops, and swings out a little.
        return PartHinge{edge_of(points, {1, 0, 0}), {0, middle.z > 0 ? 0.5f : -0.5f, 1}, 0.6f, 0.25f, 0.06f, true};
    case PartKind::mirror:
    case PartKind::spoiler: break;
    }
    return {};
}

} // namespace

Result<DetachablePart> fasten(PartKind kind, std::span<const Vec3> points, float car_mass, float floor) {
    const Bounds box = assets::bounds_of(points);
    const Vec3 middle = center(box);
    const Vec3 half = max(half_extents(box), splat(0.005f));
    std::vector<Vec3> own(points.size());
    std::ranges::transform(points, own.begin(), [&](Vec3 point) { return point - middle; });
    const std::optional<PartHinge> hinge = hinge_of(kind, middle, own);
    CRUMPLE_TRY_ASSIGN(const ConvexShape hull,
                       hull_above(few_corners(own, half), {hinge ? -half.y : floor - middle.y}));
    const Fastening fastening = fastening_of(kind);
    const float impulse = car_mass * fastening.break_speed;
    return DetachablePart{.half_extents = half,
                          .shape = hull,
                          .mass = car_mass * fastening.mass_share,
                          .break_force = impulse / damage::nominal_duration,
                          .break_impulse = 2 * impulse,
                          .reach = kind == PartKind::door ? std::min(fastening.reach, 2 * half.z) : fastening.reach,
                          .detach_speed = fastening.detach_speed,
                          .hinge = hinge};
}

} // namespace crumple::rig
