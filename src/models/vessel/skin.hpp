// The triangles that bound a solid, and what follows from them.
#pragma once

#include "core/lanes.hpp"
#include "core/mass.hpp"

#include <cstdint>
#include <tuple>
#include <vector>

namespace crumple::vessel {

using Triangle = std::array<Vec3, 3>;

inline bool comes_before(Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

/// Counter-clockwise from outside. Spare lanes have no area.
struct TriangleBlock {
    Lanes3 a, b, c;
};

std::vector<Triangle> triangles_of(const std::vector<Vec3>& vertices, const std::vector<std::uint32_t>& indices);

/// Each once, in the order of `comes_before`.
std::vector<Vec3> corners_of(const std::vector<Triangle>& triangles);

/// From the keel upwards, so that most blocks are all wet or all dry.
std::vector<TriangleBlock> blocks_of(std::vector<Triangle> triangles);

/// Adds up the tetrahedra between each triangle and a point. The mass is negative for a surface that is inside out.
MassProperties enclosed(const std::vector<Triangle>& triangles, Vec3 apex);

/// Cd A along each axis, in m². By Newton's law of resistance, which gives Cd = 1 for a plate and ½ for a sphere.
Vec3 drag_areas(const std::vector<Triangle>& triangles);

} // namespace crumple::vessel
