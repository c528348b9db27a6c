// Bends runs of vertices, with their normals and tangents, by their cells.
#pragma once

#include "models/deform/cell_runs.hpp"
#include "models/deform/mesh_copies.hpp"

#include <crumple/execution.hpp>

namespace crumple::deform {

/// A cell as it is now. Its corners are in the order of `Weights::corners`.
struct BentCell {
    std::array<Vec3, 8> offsets;
    std::array<Vec2, 8> wear;
    std::array<std::array<Vec3, 4>, 3> edges; ///< Four along each axis, in the order of the corners they start from.
};

inline constexpr std::uint32_t unchanged = 0xffffffff;

struct CellChanges {
    std::vector<std::uint32_t> places; ///< Of each of a skin's cells in `cells`, or `unchanged`.
    std::vector<BentCell> cells;
};

/// Writes some consecutive runs, whose cells have changed. It may overwrite the `lane_count` vertices after them.
void bend_runs(Simd simd, const Mesh& rest, const CellRuns::OfMesh& mesh, std::span<const CellRuns::Run> runs,
               const CellChanges& changes, MeshCopy& copy);

/// As assets::bounds_of.
Bounds bounds_of_copy(Simd simd, std::span<const Vec3> points);

} // namespace crumple::deform
