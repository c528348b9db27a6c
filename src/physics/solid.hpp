// Shapes made ready for collision.
#pragma once

#include "core/mass.hpp"

#include <crumple/body.hpp>
#include <crumple/error.hpp>

#include <memory>
#include <span>

namespace crumple::physics {

/// Immutable, and shared freely among bodies, snapshots and worlds.
class Solid;
using SolidPtr = std::shared_ptr<const Solid>;

/// `shape` has passed validation and holds no ModelShape: the caller turns those into meshes or hulls.
Result<SolidPtr> make_solid(const Shape& shape);

/// A convex solid that keeps its points, so that it can be rebuilt exactly.
Result<SolidPtr> make_hull(std::vector<Vec3> points);
/// Empty unless it came from `make_hull`.
const std::vector<Vec3>& hull_points(const Solid& solid);

/// One or more solids as one, each where it is. Their geometry is shared, not built again.
SolidPtr make_compound(std::span<const SolidPtr> solids);

/// At a density of 1 kg/m³. The mass is zero for meshes and height fields, which a dynamic body cannot use.
MassProperties unit_mass(const Solid& solid);

Bounds bounds(const Solid& solid);

/// Whether it has no mesh and no height field.
bool is_convex_pieces(const Solid& solid);
/// Whether some of its triangles have surfaces of their own.
bool has_surfaces(const Solid& solid);

/// Triangles for drawing it, facing outwards.
MeshShape triangles(const Solid& solid);

} // namespace crumple::physics
