#include "models/deform/slicing.hpp"

#include "models/deform/axes.hpp"

namespace crumple::deform {
namespace {

void add(Polygon& polygon, Vec3 corner) {
    if (polygon.size < polygon.corners.size()) {
        polygon.corners[polygon.size++] = corner;
    }
}

void slice_from(std::size_t axis, const Grid& grid, Vec3 normal, CellPolygon clipped,
                std::vector<CellPolygon>& polygons) {
    if (clipped.polygon.size == 0) {
        return;
    }
    if (axis == 3) {
        polygons.push_back(clipped);
        return;
    }
    Bounds box;
    for (const Vec3 corner : clipped.polygon.points()) {
        box = merged(box, corner);
    }
    float low = std::floor(grid.coordinates(box.min).*axes[axis] + on_plane);
    float high = std::floor(grid.coordinates(box.max).*axes[axis] - on_plane);
    if (high < low) {
        low = high = normal.*axes[axis] > 0 ? high : low;
    }
    const auto cell = [&](float at) {
        return static_cast<std::uint32_t>(std::clamp(at, 0.0f, static_cast<float>(grid.nodes[axis] - 2)));
    };
    for (clipped.cell[axis] = cell(low); clipped.cell[axis] < cell(high); ++clipped.cell[axis]) {
        const auto [below, above] = split(clipped.polygon, axis, grid.plane(axis, clipped.cell[axis] + 1));
        slice_from(axis + 1, grid, normal, {clipped.cell, below}, polygons);
        clipped.polygon = above;
    }
    slice_from(axis + 1, grid, normal, clipped, polygons);
}

} // namespace

std::array<Polygon, 2> split(const Polygon& polygon, std::size_t axis, float plane) {
    std::array<Polygon, 2> parts;
    for (std::size_t i = 0; i < polygon.size; ++i) {
        const Vec3 a = polygon.corners[i];
        const Vec3 b = polygon.corners[(i + 1) % polygon.size];
        const float height_a = a.*axes[axis] - plane;
        const float height_b = b.*axes[axis] - plane;
        if (height_a <= 0) {
            add(parts[0], a);
        }
        if (height_a >= 0) {
            add(parts[1], a);
        }
        if (std::min(height_a, height_b) < 0 && std::max(height_a, height_b) > 0) {
            // Always from the lower end, so that the triangle across this edge gets the same bits.
            Vec3 crossing = height_a < 0 ? mix(a, b, height_a / (height_a - height_b))
                                         : mix(b, a, height_b / (height_b - height_a));
            crossing.*axes[axis] = plane;
            add(parts[0], crossing);
            add(parts[1], crossing);
        }
    }
    return parts;
}

void slice(const Grid& grid, const Polygon& triangle, std::vector<CellPolygon>& polygons) {
    const Vec3 normal = cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]);
    slice_from(0, grid, normal, {{}, triangle}, polygons);
}

} // namespace crumple::deform
