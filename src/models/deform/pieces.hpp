// Cutting a body into convex pieces, which together can be concave.
#pragma once

#include "models/deform/hull.hpp"
#include "physics/scene.hpp"

#include <crumple/body.hpp>
#include <crumple/model.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace crumple::deform {

/// Immutable, and worth caching. All is in the body's frame.
struct Pieces {
    std::vector<physics::SolidPtr> hulls;
    /// The collider until the first dent. A shape stays whole, since that is cheaper and stacks more steadily.
    physics::SolidPtr solid;
    Bounds bounds;
};

using PiecesPtr = std::shared_ptr<const Pieces>;

/// Splits a shape that has passed validation. Round shapes become polyhedra. Refuses meshes, height fields, model
/// shapes, and compounds of more than `max_pieces` shapes.
Result<PiecesPtr> cut_into_pieces(const Shape& shape);

/// Cuts the triangles of a model from assets::baked by a grid. They need not be closed or manifold.
Result<PiecesPtr> cut_into_pieces(const Model& baked);

} // namespace crumple::deform
