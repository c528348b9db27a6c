#include "tools/rig/hull.hpp"

#include "core/error.hpp"
#include "models/deform/hull.hpp"

#include <algorithm>

namespace crumple::rig {

Result<ConvexShape> hull_above(std::vector<Vec3> points, float floor) {
    for (Vec3& point : points) {
        point.y = std::max(point.y, floor);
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

} // namespace crumple::rig
