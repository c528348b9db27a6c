#include "rig/wheels.hpp"

#include "core/vector.hpp"

#include <algorithm>
#include <functional>

namespace crumple::rig {
namespace {

/// A cheap test on the box: low down, to one side, and of a size that suits the car.
bool stands_like_a_wheel(const Bounds& box, const Bounds& car) {
    if (is_empty(box)) {
        return false;
    }
    const float height = box.max.y - box.min.y;
    const float length = car.max.z - car.min.z;
    return height > 0.04f * length && height < 0.45f * length && box.max.z - box.min.z < 1.6f * height &&
           box.min.y - car.min.y < 0.15f * height && box.min.x * box.max.x > 0;
}

/// The box around points, seen from a wheel that is steered by `steer`.
Bounds straightened_box(std::span<const Vec3> points, float steer) {
    const Mat3 straighten = to_matrix(rotation_about({0, 1, 0}, -steer));
    Bounds box;
    for (const Vec3 point : points) {
        box = merged(box, straighten * point);
    }
    return box;
}

/// A wheel is narrowest along its axle.
float steering_angle(std::span<const Vec3> points) {
    float best = 0;
    float narrowest = half_extents(straightened_box(points, best)).x;
    for (const float step : {radians(8), radians(1), radians(0.125f)}) {
        const float around = best;
        for (int i = -6; i <= 6; ++i) {
            const float steer = around + static_cast<float>(i) * step;
            if (const float width = half_extents(straightened_box(points, steer)).x; width < narrowest) {
                narrowest = width;
                best = steer;
            }
        }
    }
    return best;
}

/// The least cylinder about a wheel's axle and centre that holds the points.
CylinderShape cylinder_around(std::span<const Vec3> points, const Wheel& wheel) {
    const Vec3 axle = rotation_about({0, 1, 0}, wheel.steer) * Vec3{1, 0, 0};
    CylinderShape cylinder{0, 0};
    for (const Vec3 point : points) {
        cylinder.radius = std::max(cylinder.radius, length(cross(point - wheel.center, axle)));
        cylinder.half_height = std::max(cylinder.half_height, std::abs(dot(point - wheel.center, axle)));
    }
    return cylinder;
}

std::optional<Wheel> as_wheel(const Survey& car, std::uint32_t node) {
    if (!stands_like_a_wheel(car.bounds(node), car.bounds())) {
        return {};
    }
    const std::vector<Vec3> points = car.points({node});
    const float steer = steering_angle(points);
    const Bounds box = straightened_box(points, steer);
    const Vec3 half = half_extents(box);
    const Wheel wheel{rotation_about({0, 1, 0}, steer) * center(box), half.y, 2 * half.x, steer};

    // The corners of an octagon reach 8% beyond its box, and those of a square 41%.
    const float slack = car.is_called(node, {"wheel", "tire", "tyre"}) ? 1.45f : 1.12f;
    const bool is_round = cylinder_around(points, wheel).radius < slack * std::min(half.y, half.z);
    return is_round && half.x < 1.1f * half.y ? std::optional(wheel) : std::nullopt;
}

/// Of round things in one place, such as a tyre and its rim, the largest is the wheel.
std::vector<Wheel> outermost_wheels(const Survey& car) {
    std::vector<Wheel> round;
    for (std::uint32_t node = 0; node < car.node_count(); ++node) {
        if (const std::optional<Wheel> wheel = as_wheel(car, node)) {
            round.push_back(*wheel);
        }
    }
    std::ranges::stable_sort(round, std::greater(), &Wheel::radius);
    std::vector<Wheel> wheels;
    for (const Wheel& wheel : round) {
        const auto holds_it = [&](const Wheel& other) {
            return other.center.x * wheel.center.x > 0 && std::abs(other.center.z - wheel.center.z) < other.radius;
        };
        if (std::ranges::none_of(wheels, holds_it)) {
            wheels.push_back(wheel);
        }
    }
    return wheels;
}

/// The tyre, its twin if it has one, the rim and the brake, wherever in the hierarchy they are.
Nodes nodes_inside(const Survey& car, const Wheel& wheel) {
    const Bounds near = box_around(wheel.center, {2 * wheel.radius, 1.1f * wheel.radius, 1.6f * wheel.radius});
    Nodes nodes;
    for (std::uint32_t node = 0; node < car.node_count(); ++node) {
        const Bounds& box = car.bounds(node);
        if (is_empty(box) || !contains(near, box) || box.min.x * box.max.x <= 0 || car.is_among(node, nodes)) {
            continue;
        }
        const CylinderShape needed = cylinder_around(car.points({node}), wheel);
        const bool is_inside = needed.radius < 1.03f * wheel.radius && needed.half_height < 0.75f * wheel.width;
        if (is_inside || as_wheel(car, node)) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

bool are_opposite(const Wheel& left, const Wheel& right) {
    const Vec3 mirrored{-right.center.x, right.center.y, right.center.z};
    return left.center.x > 0 && length(left.center - mirrored) < 0.5f * left.radius &&
           std::abs(left.radius - right.radius) < 0.1f * left.radius;
}

} // namespace

std::vector<Axle> find_wheels(const Survey& car) {
    std::vector<Wheel> wheels = outermost_wheels(car);
    for (Wheel& wheel : wheels) {
        wheel.nodes = nodes_inside(car, wheel);
    }
    std::vector<Axle> axles;
    for (const Wheel& left : wheels) {
        const auto right = std::ranges::find_if(wheels, [&](const Wheel& other) { return are_opposite(left, other); });
        if (right != wheels.end() && !left.nodes.empty() && !right->nodes.empty()) {
            axles.push_back({left, *right});
        }
    }
    std::ranges::stable_sort(axles, std::greater(), [](const Axle& axle) { return axle.left.center.z; });
    return axles.size() >= 2 ? axles : std::vector<Axle>();
}

} // namespace crumple::rig
