// Keeping the convex pieces of a collider in step with a lattice.
#pragma once

#include "deform/grid.hpp"
#include "physics/solid.hpp"

#include <span>
#include <vector>

namespace crumple::deform {

struct BentPiece {
    physics::SolidPtr at_rest;
    physics::SolidPtr now;
};

/// Rebuilds the pieces in which the offsets have changed. A hull cannot follow a hollow, so pieces that the offsets
/// bend are first split along the planes of the grid, the worst first, for as long as `most_pieces` allows.
Result<std::vector<BentPiece>> bent(std::span<const BentPiece> pieces, const Grid& grid, std::span<const Vec3> before,
                                    std::span<const Vec3> after);

} // namespace crumple::deform
