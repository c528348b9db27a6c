// Cutting triangles by planes at right angles to the axes.
#pragma once

#include "models/deform/grid.hpp"

#include <array>
#include <span>
#include <vector>

namespace crumple::deform {

/// A clipped triangle. The capacity covers clipping by the six sides of a cell, and rounding.
struct Polygon {
    std::array<Vec3, 12> corners;
    std::size_t size = 0;

    std::span<const Vec3> points() const { return std::span(corners).first(size); }
};

inline Polygon triangle_at(std::span<const Vec3> positions, std::span<const std::uint32_t> indices, std::size_t first) {
    return {{positions[indices[first]], positions[indices[first + 1]], positions[indices[first + 2]]}, 3};
}

/// The parts below and above a plane. Corners in the plane go to both.
std::array<Polygon, 2> split(const Polygon& polygon, std::size_t axis, float plane);

struct CellPolygon {
    Index3 cell{};
    Polygon polygon;
};

/// Appends the part of a triangle in each cell. One that lies between two cells goes to the cell behind it.
void slice(const Grid& grid, const Polygon& triangle, std::vector<CellPolygon>& polygons);

} // namespace crumple::deform
