// The imprint of an obstacle on the nodes of a lattice.
#pragma once

#include "models/deform/grid.hpp"

#include <crumple/body.hpp>

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace crumple::deform {

/// A contact, in the body's frame.
struct LatticeImpact {
    float speed = 0; ///< The normal impulse over the body's mass.
    Vec3 point;
    Vec3 direction{0, 0, -1}; ///< The contact's normal, pointing into the body.
    Bounds patch;             ///< Used as the obstacle when no ray finds it. It may be empty.
};

/// How far a ray in the body's frame goes before it meets the other collider, if it does.
using ObstacleRay = std::function<std::optional<float>(const Ray&)>;

/// The fraction of its thickness that crushed material keeps.
inline constexpr float min_thickness_ratio = 0.2f;

/// How far each node moves along the impact, at most `depth`, as the obstacle advances by `depth`. `impact.direction`
/// has length 1.
std::vector<float> footprint(const Grid& grid, std::span<const Vec3> offsets, const LatticeImpact& impact, float depth,
                             float radius, const ObstacleRay& obstacle);

} // namespace crumple::deform
