// The vertices of a model, in runs that each lie in one cell of a grid. A kernel bends a run by one set of eight nodes,
// so it gathers nothing, and a cell whose nodes have not moved costs nothing.
#pragma once

#include "core/lanes.hpp"
#include "models/deform/crease_grid.hpp"

#include <crumple/model.hpp>

namespace crumple::deform {

struct CellRuns {
    struct Run {
        std::uint32_t cell = 0;             ///< In `cells`.
        std::uint32_t first = 0, count = 0; ///< Of the mesh's vertices.
        std::uint32_t block = 0;            ///< Its first.
    };
    /// Directions are given along the edges of the cell, so that they follow from those edges as they are bent.
    struct Block {
        Lanes3 position, share, normal;
    };
    struct TangentBlock {
        Lanes3 direction;
        Lanes handedness;
    };
    struct OfMesh {
        std::vector<Run> runs;
        std::vector<Block> blocks;
        std::vector<TangentBlock> tangents; ///< Empty when the mesh has none.
    };

    /// The `deforming` meshes have been placed in the cells of `grid`.
    CellRuns(const CreaseGrid& grid, const Model& model, std::span<const std::uint32_t> deforming);

    std::vector<std::uint32_t> cells; ///< The first node of each that holds a vertex.
    std::vector<OfMesh> meshes;       ///< For each of the model's. One that never moves has no runs.
};

} // namespace crumple::deform
