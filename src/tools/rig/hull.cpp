#include "tools/rig/hull.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "models/deform/hull.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::rig {

Floor safe_floor(const Assembly& vehicle) {
    constexpr float over_a_kerb = 0.23f; // m
    const VehicleDesc& desc = *vehicle.body.vehicle->overrides;
    if (desc.tracks) {
        return {vehicle.ground + 1.4f * desc.wheel_radius};
    }
    const float lean = desc.rider ? desc.rider->max_lean : 0;
    return {vehicle.ground + over_a_kerb, math::sin(lean) / math::cos(lean)};
}

Result<ConvexShape> hull_above(std::vector<Vec3> points, Floor floor) {
    for (Vec3& point : points) {
        point.y = std::max(point.y, floor.at(point.x));
    }
    CRUMPLE_TRY_ASSIGN(const physics::SolidPtr solid, deform::hull_of(std::move(points)));
    ConvexShape hull;
    for (const Vec3 corner : physics::triangles(*solid).vertices) {
        if (std::ranges::find(hull.points, corner) == hull.points.end()) {
            hull.points.push_back(corner);
        }
    }
    return hull;
}

Result<Shape> fit_collider(const Rig& rig, const Options& options, Findings& findings) {
    const Floor floor = safe_floor(rig.vehicle);
    const Basis basis = given_or(options.collider.has_value(), Basis::found);
    if (options.collider == Collider::box) {
        Bounds box = rig.vehicle.bounds;
        box.min.y = std::max(box.min.y, floor.at(box.max.x));
        box.max.y = std::max(box.max.y, box.min.y + 0.1f);
        findings.push_back({"Collider", basis, "a box", "--collider --decompose"});
        return Shape(CompoundShape{{{BoxShape{half_extents(box)}, center(box)}}});
    }
    CRUMPLE_TRY_ASSIGN(const ConvexShape hull, hull_above(rig.bodywork.vertices, floor));
    findings.push_back(
        {"Collider", basis, fmt::format("a convex hull of {} corners", hull.points.size()), "--collider --decompose"});
    return Shape(hull);
}

} // namespace crumple::rig
