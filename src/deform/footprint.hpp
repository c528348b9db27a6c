// The print that an obstacle leaves on the nodes of a lattice.
#pragma once

#include "deform/grid.hpp"
#include "deform/lattice.hpp"

#include <span>
#include <vector>

namespace crumple::deform {

/// The share of its thickness that crushed material keeps.
inline constexpr float packed_share = 0.2f;

/// How far each node gives way along the blow, as the obstacle advances by `depth`. Never more than that.
/// `blow.direction` has length 1.
std::vector<float> footprint(const Grid& grid, std::span<const Vec3> offsets, const Blow& blow, float depth,
                             float radius, const ObstacleRay& obstacle);

} // namespace crumple::deform
