// The cells by which a mesh is drawn bent. Their sides are the only places where it can crease, and their corners are
// set a little off a regular grid, so that no two creases are parallel.
#pragma once

#include "core/hash.hpp"
#include "models/deform/grid.hpp"

#include <crumple/deform.hpp>

#include <optional>
#include <vector>

namespace crumple::deform {

/// What a CreaseGrid follows from. A body and its parts differ in `cover`, and share their nodes.
struct CreasePlan {
    Bounds body;                 ///< The AABB of the body's collider.
    Bounds cover;                ///< Around the vertices.
    std::optional<Grid> lattice; ///< The planes of this one are among the grid's.
    float scale = DeformDesc().crinkle_scale;
    bool is_creased = true; ///< Otherwise the grid is regular, and the mesh bends smoothly.
    bool is_part = false;

    void add_to(Hasher& hasher) const;
};

/// Some values of the nodes at one place, and their derivatives by that place.
struct Trilinear {
    Vec3 value;
    Mat3 slopes;
};

struct CreaseGrid {
    explicit CreaseGrid(const CreasePlan& plan);

    /// Its layers of nodes along Z from `from` up to `to`, which is not included. Their numbers are contiguous.
    CreaseGrid layers(std::uint32_t from, std::uint32_t to) const;

    /// A place counts cells from the first node.
    Trilinear at(Vec3 place, std::span<const Vec3> values) const;
    /// Of a point at rest, or of the nearest that is in the grid.
    Vec3 place_of(Vec3 point) const;
    /// From -1 to 1, by chance. It is the same for a node of the body in each of its grids.
    float chance(std::array<std::int32_t, 3> in_body, std::uint32_t kind) const;
    std::array<std::int32_t, 3> in_body(Index3 node) const;

    Bounds body;
    bool is_creased = true;
    /// Whether a collider bends with the mesh, which then has to show each dent where that has it.
    bool is_exact = false;
    Grid regular;
    std::array<std::int32_t, 3> first{}; ///< Its first node, counted from the lowest corner of `body`.
    std::vector<Vec3> jitter;            ///< Of each node from the regular grid, in cells.
    std::vector<Vec3> rest;              ///< Where that puts it.
    std::vector<Vec3> give; ///< From -1 to 1: how a node gives way along each axis, as all in line with it do.

private:
    CreaseGrid() = default;
};

} // namespace crumple::deform
