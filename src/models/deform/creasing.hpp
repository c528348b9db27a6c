// Cuts a mesh along the sides of the cells of a CreaseGrid.
#pragma once

#include "models/deform/crease_grid.hpp"

#include <crumple/model.hpp>

namespace crumple::deform {

/// Fills in the mesh's `lattice_places`, and sorts its vertices by cell. If the grid is creased, each triangle then
/// lies in one cell and shares no vertex with another's, so a crease is sharp and runs through all layers alike.
/// Triangles that met still meet, to the bit.
void place_in_cells(Mesh& mesh, const CreaseGrid& grid);

/// A place as its cell, and its share of the way across that.
struct InCell {
    Index3 cell{};
    Vec3 share;
};

/// A vertex on the far side of its cell has the last float before that side, so that rounding down finds the cell.
InCell in_cell(Vec3 place);

} // namespace crumple::deform
