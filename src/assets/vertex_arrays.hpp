// What is done to all the vertex arrays of a mesh alike.
#pragma once

#include <crumple/model.hpp>

#include <span>

namespace crumple::assets {

/// Adds the vertex that is the share `t` of the way from `a` to `b`, and gives its index.
std::uint32_t add_vertex_between(Mesh& mesh, std::uint32_t a, std::uint32_t b, float t);

/// Replaces the vertices by those that `order` lists. The indices are the caller's to renumber.
void gather_vertices(Mesh& mesh, std::span<const std::uint32_t> order);

/// Keeps the vertices that its triangles use, and fits its bounds to them.
void drop_unused_vertices(Mesh& mesh);

/// Orders the ends of an edge by their positions, so that all triangles along it split it at the same bits.
inline bool comes_before(Vec3 a, Vec3 b) { return a.x != b.x ? a.x < b.x : (a.y != b.y ? a.y < b.y : a.z < b.z); }

} // namespace crumple::assets
