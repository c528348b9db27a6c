// Sheet metal does not shorten. Where an edge of a cell is shorter than it was, its ends are moved apart across the
// sheet until it has its length again. A line of nodes takes up that slack in one long tent, and what is left of it in
// a concertina. This is a picture of buckling and no simulation: the shares were chosen from pictures of crashed cars.
#pragma once

#include "models/deform/crease_grid.hpp"

namespace crumple::deform {

/// A value for each node of a CreaseGrid's regular grid.
using NodeField = std::vector<Vec3>;

/// A panel that is this much thinner one way than any other is a plate, which tents as a whole.
std::optional<std::size_t> thin_axis(const Bounds& panel);

/// The nodes of a grid along one axis.
struct NodeLine {
    std::size_t axis = 0;
    Index3 start{};
    std::uint32_t first = 0, stride = 0, count = 0;

    std::uint32_t operator[](std::uint32_t i) const { return first + i * stride; }
};

template <class Visit> void for_each_line(const Grid& grid, std::size_t axis, const Visit& visit) {
    IndexRange starts = grid.all_nodes();
    starts.last[axis] = 0;
    Index3 step{};
    step[axis] = 1;
    starts.for_each(
        [&](Index3 start) { visit(NodeLine{axis, start, grid.number(start), grid.number(step), grid.nodes[axis]}); });
}

/// For each node, how much of the body's own skin is there: 0 behind a plate that is one of `parts`, and otherwise 1.
std::vector<float> exposure(const CreaseGrid& grid, std::span<const Bounds> parts);

/// The long folds of a body that is pushed by `offsets`: its top tents, and its sides bulge.
NodeField tents(const CreaseGrid& grid, const NodeField& offsets, std::span<const float> exposed);
/// The short ones.
void add_concertinas(const CreaseGrid& grid, const NodeField& offsets, std::span<const float> exposed,
                     NodeField& folds);
/// Metal gives way unevenly, so the face that was hit and the sides of a dent break into facets, as deep as they are
/// strained. `plate` is the thin axis, if they are for one.
NodeField facets(const CreaseGrid& grid, const NodeField& offsets, std::optional<std::size_t> plate);

} // namespace crumple::deform
