// Which nodes of a grid belong to a shape, and the skin through which they touch the world. It depends on the shape
// alone, so that bodies alike share one.
#pragma once

#include "deform/grid.hpp"
#include "deform/pieces.hpp"

namespace crumple::soft {

using deform::Grid;
using deform::Index3;
using Corners = std::array<std::uint32_t, 3>;

/// A node's share in a point.
struct Term {
    std::uint32_t node = 0;
    float weight = 0;
};

/// A point that moves with the nodes around it.
struct Marker {
    Vec3 rest;
    std::uint32_t first_term = 0, term_count = 0;
    bool is_hollow = false; ///< The skin there looks towards the body's middle, as it does inside a cup.
};

struct Cell {
    Index3 index;
    std::array<std::uint32_t, 8> nodes; ///< In the order of deform::Weights.
    float fill = 1;                     ///< The share of it that the shape takes up.
};

struct Layout {
    deform::PiecesPtr pieces;
    Grid grid;
    std::vector<Cell> cells;
    std::vector<std::uint32_t> nodes;    ///< Those of the cells. The others are dead.
    std::vector<std::uint32_t> stand_in; ///< For every node of the grid, the nearest one that lives.
    std::uint32_t beam_count = 0;
    float volume = 0;

    /// The skin's vertices, which lie on the shape, and then the inner nodes.
    std::vector<Marker> markers;
    std::uint32_t skin_vertices = 0;
    std::vector<Term> terms;
    std::vector<Corners> skin; ///< Facing outwards.

    std::span<const Term> terms_of(const Marker& marker) const {
        return std::span(terms).subspan(marker.first_term, marker.term_count);
    }
    /// The side of a cube as large as a cell.
    float grain() const;
};

using LayoutPtr = std::shared_ptr<const Layout>;

LayoutPtr lay_out(const deform::PiecesPtr& pieces, Index3 resolution);

/// A node's beams go to its 26 neighbours. These are the steps to the 13 that have a higher number.
inline constexpr std::size_t direction_count = 13;
inline constexpr std::array<std::array<int, 3>, direction_count> directions = [] {
    std::array<std::array<int, 3>, direction_count> steps{};
    for (int i = 0; i < 13; ++i) {
        steps[i] = {(i + 14) % 3 - 1, (i + 14) / 3 % 3 - 1, (i + 14) / 9 - 1};
    }
    return steps;
}();

/// The three corners of a cell next to one, in right-handed order. Each step across the cell mirrors that order.
constexpr std::array<unsigned, 3> neighbours_of(unsigned corner) {
    const bool mirrored = ((corner ^ corner >> 1 ^ corner >> 2) & 1U) != 0;
    return {corner ^ 1U, corner ^ (mirrored ? 4U : 2U), corner ^ (mirrored ? 2U : 4U)};
}

/// Calls `visit(direction, node)` for a cell's 28 beams, each named by its lower node.
template <class Visit> void for_each_beam(const Cell& cell, const Visit& visit) {
    for (int from = 0; from < 8; ++from) {
        for (int to = from + 1; to < 8; ++to) {
            const auto step = [&](int axis) { return (to >> axis & 1) - (from >> axis & 1); };
            visit(static_cast<std::size_t>(step(0) + 3 * step(1) + 9 * step(2) - 1), cell.nodes[from]);
        }
    }
}

/// The skin's triangles, with the nodes moved by `offsets`.
MeshShape skin_mesh(const Layout& layout, std::span<const Vec3> offsets);

/// The furthest that `offsets` move the skin inwards.
float crush(const Layout& layout, std::span<const Vec3> offsets);

} // namespace crumple::soft
