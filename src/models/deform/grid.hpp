// A regular grid over a box, and trilinear interpolation of what its nodes hold.
#pragma once

#include "core/vector.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace crumple::deform {

/// A number for each of X, Y and Z.
using Index3 = std::array<std::uint32_t, 3>;

/// Both ends are included.
struct IndexRange {
    Index3 first, last;

    /// X counts fastest.
    template <class Visit> void for_each(const Visit& visit) const {
        for (std::uint32_t z = first[2]; z <= last[2]; ++z) {
            for (std::uint32_t y = first[1]; y <= last[1]; ++y) {
                for (std::uint32_t x = first[0]; x <= last[0]; ++x) {
                    visit(Index3{x, y, z});
                }
            }
        }
    }
};

/// A point's trilinear weights. Bit 0 of a corner's index is its step along X, bit 1 along Y and bit 2 along Z.
struct Weights {
    std::uint32_t first_node = 0;
    std::array<float, 8> corners{};
    Vec3 per_metre; ///< Cells per metre along each axis. Zero where the point is clamped to the grid.
};

struct Grid {
    Bounds box;
    Index3 nodes{2, 2, 2}; ///< At least two along each axis.
    bool operator==(const Grid&) const = default;

    Vec3 cell_size() const;
    std::uint32_t node_count() const { return nodes[0] * nodes[1] * nodes[2]; }
    IndexRange all_nodes() const { return {{}, {nodes[0] - 1, nodes[1] - 1, nodes[2] - 1}}; }
    /// A cell is indexed by its lowest node.
    IndexRange all_cells() const { return {{}, {nodes[0] - 2, nodes[1] - 2, nodes[2] - 2}}; }

    std::uint32_t number(Index3 node) const { return node[0] + nodes[0] * (node[1] + nodes[1] * node[2]); }
    std::uint32_t corner(std::uint32_t first_node, std::uint32_t corner) const {
        return first_node + number({corner & 1, corner >> 1 & 1, corner >> 2});
    }

    float plane(std::size_t axis, std::uint32_t index) const;
    Vec3 position(Index3 node) const { return {plane(0, node[0]), plane(1, node[1]), plane(2, node[2])}; }
    /// In cells from the lowest corner.
    Vec3 coordinates(Vec3 point) const;
    /// The nodes that influence points within `region`.
    IndexRange nodes_around(const Bounds& region) const;

    Weights weights_at(Vec3 point) const;
    Vec3 interpolate(const Weights& weights, std::span<const Vec3> values) const;
    /// Of the interpolated values, along each axis.
    Mat3 gradient(const Weights& weights, std::span<const Vec3> values) const;
};

/// In cells. What is closer than this to a plane of a grid lies in it.
inline constexpr float on_plane = 1e-3f;

} // namespace crumple::deform
