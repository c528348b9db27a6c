#include "rig/parts.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "damage/strike.hpp"
#include "rig/hull.hpp"

#include <algorithm>
#include <functional>

namespace crumple::rig {
namespace {

struct Fastening {
    float mass_share = 0;   ///< Of the whole car's.
    float break_speed = 0;  ///< m/s. A hit right on the part that changes the car's speed this much tears it off.
    float reach = 0;        ///< m
    float detach_speed = 0; ///< m/s
};

constexpr Fastening fastening_of(PartKind kind) {
    switch (kind) {
    case PartKind::hood: return {0.012f, 18, 1.5f, 4}; // A real one buckles and stays on at 56 km/h.
    case PartKind::door: return {0.018f, 12, 0.8f, 2};
    case PartKind::bumper: return {0.007f, 5, 0.8f, 2};
    case PartKind::mirror: return {0.001f, 0.5f, 0.3f, 2};
    case PartKind::spoiler: return {0.004f, 5, 0.8f, 2};
    }
    return {};
}

std::optional<PartKind> kind_by_name(const Survey& car, std::uint32_t node) {
    if (car.is_called(node, {"mirror"})) {
        return PartKind::mirror;
    }
    if (car.is_called(node, {"hood", "bonnet"})) {
        return PartKind::hood;
    }
    if (car.is_called(node, {"door"})) {
        return PartKind::door;
    }
    if (car.is_called(node, {"bumper"})) {
        return PartKind::bumper;
    }
    return car.is_called(node, {"spoiler"}) ? std::optional(PartKind::spoiler) : std::nullopt;
}

/// This turns down the mirror inside the cabin, and a group that holds both doors.
bool looks_the_part(PartKind kind, const Bounds& box, const Bounds& car) {
    // As shares of the car's half extents.
    const Vec3 whole = half_extents(car);
    const Vec3 per_car{1 / whole.x, 1 / whole.y, 1 / whole.z};
    const Vec3 place = scaled(center(box) - center(car), per_car);
    const Vec3 size = scaled(half_extents(box), per_car);
    switch (kind) {
    case PartKind::hood: return place.z > 0.2f && size.x > 0.35f && size.z > 0.08f && size.z < 0.5f;
    case PartKind::door: return std::abs(place.x) > 0.5f && size.y > 0.2f && size.z > 0.1f && size.z < 0.5f;
    case PartKind::mirror: return std::abs(place.x) > 0.6f && size.z < 0.12f;
    case PartKind::bumper:
    case PartKind::spoiler: return std::abs(place.z) > 0.5f && size.x > 0.35f && size.z < 0.3f;
    }
    return false;
}

/// Nodes with the name of a part, each as a panel of its own, and the largest first. None is under one that fits.
std::vector<Panel> named_nodes(const Survey& car, Nodes taken) {
    std::vector<Panel> named;
    for (std::uint32_t node = 0; node < car.node_count(); ++node) {
        const std::optional<PartKind> kind = kind_by_name(car, node);
        if (!kind || is_empty(car.bounds(node)) || car.is_among(node, taken)) {
            continue;
        }
        named.push_back({*kind, {node}, car.bounds(node)});
        if (looks_the_part(*kind, car.bounds(node), car.bounds())) {
            taken.push_back(node);
        }
    }
    std::ranges::stable_sort(named, std::greater(),
                             [](const Panel& each) { return length(half_extents(each.bounds)); });
    return named;
}

/// The middle of the points that lie farthest along a direction.
Vec3 edge_of(std::span<const Vec3> points, Vec3 direction) {
    constexpr float depth = 0.05f; // m
    const float farthest =
        dot(std::ranges::max(points, {}, [&](Vec3 point) { return dot(point, direction); }), direction);
    Bounds edge;
    for (const Vec3 point : points) {
        edge = dot(point, direction) > farthest - depth ? merged(edge, point) : edge;
    }
    return center(edge);
}

std::optional<PartHinge> hinge_of(const Panel& panel, std::span<const Vec3> points) {
    if (panel.kind == PartKind::hood) {
        return PartHinge{
            .anchor = edge_of(points, normalized(Vec3{0, 1, -1})), .axis{-1, 0, 0}, .max_angle = 0.7f, .latch = 0.45f};
    }
    if (panel.kind == PartKind::door) {
        return PartHinge{.anchor = edge_of(points, {0, 0, 1}), .axis{0, center(panel.bounds).x > 0 ? -1.0f : 1.0f, 0}};
    }
    return {};
}

} // namespace

std::vector<Panel> find_panels(const Survey& car, const Nodes& taken) {
    constexpr float margin = 0.1f; // m
    std::vector<Panel> panels;
    for (const Panel& piece : named_nodes(car, taken)) {
        const auto owner = std::ranges::find_if(panels, [&](const Panel& panel) {
            return panel.kind == piece.kind && distance(panel.bounds, center(piece.bounds)) < margin;
        });
        if (owner != panels.end()) {
            owner->nodes.push_back(piece.nodes.front());
            owner->bounds = merged(owner->bounds, piece.bounds);
        } else if (looks_the_part(piece.kind, piece.bounds, car.bounds())) {
            panels.push_back(piece);
        }
    }
    std::ranges::sort(panels, {}, [](const Panel& panel) { return panel.nodes.front(); });
    return panels;
}

Result<DetachablePart> fit_part(const Survey& car, const Panel& panel, float car_mass, float floor) {
    const Vec3 middle = center(panel.bounds);
    std::vector<Vec3> points = car.points(panel.nodes);
    for (Vec3& point : points) {
        point -= middle;
    }
    CRUMPLE_TRY_ASSIGN(const ConvexShape hull, hull_above(points, floor - middle.y));
    const Fastening fastening = fastening_of(panel.kind);
    const float impulse = car_mass * fastening.break_speed;
    return DetachablePart{.half_extents = max(half_extents(panel.bounds), splat(0.005f)),
                          .shape = hull,
                          .mass = car_mass * fastening.mass_share,
                          .break_force = impulse / damage::nominal_duration,
                          .break_impulse = 2 * impulse,
                          .reach = fastening.reach,
                          .detach_speed = fastening.detach_speed,
                          .hinge = hinge_of(panel, points)};
}

} // namespace crumple::rig
