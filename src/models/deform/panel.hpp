// A part is held only at its edges, so it folds apart from the body around it, and gaps open.
#pragma once

#include "models/deform/buckling.hpp"

#include <crumple/model.hpp>

namespace crumple::deform {

class Panel {
public:
    /// `meshes` have been placed in the cells of `grid`, and `box` is around them.
    Panel(const CreaseGrid& grid, std::span<Mesh* const> meshes, const Bounds& box);

    /// Set for a plate.
    std::optional<std::size_t> thin() const { return thin_; }
    /// A plate that is too long for its place rises in two flat halves. This spreads its packing in `offsets` evenly,
    /// and gives the rise.
    NodeField tent(const CreaseGrid& grid, NodeField& offsets) const;
    /// The factor on `folds` that leaves it most nearly its area. Both are offsets of the grid's own nodes.
    float area_keeping_gain(const CreaseGrid& grid, const NodeField& offsets, const NodeField& folds) const;

private:
    /// The triangles of one cell that face about one way.
    struct Facet {
        Vec3 place;
        Vec3 area; ///< Its normal times its area, along the edges of the cell.
    };

    Bounds box_;
    std::optional<std::size_t> thin_;
    std::vector<Facet> facets_;
    float area_ = 0;
};

} // namespace crumple::deform
