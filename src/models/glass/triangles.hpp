// How the triangles of a mesh hang together. Vertices at one place count as one, and a triangle is its number.
#pragma once

#include "core/vector.hpp"

#include <crumple/model.hpp>

#include <array>
#include <span>

namespace crumple::glass {

using Triangles = std::vector<std::uint32_t>;

inline std::uint32_t triangle_count(const Mesh& mesh) { return static_cast<std::uint32_t>(mesh.indices.size() / 3); }

inline std::array<Vec3, 3> corners_of(const Mesh& mesh, std::size_t triangle) {
    const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[3 * triangle + corner]]; };
    return {at(0), at(1), at(2)};
}

/// Its normal times its area.
inline Vec3 area_of(const Mesh& mesh, std::size_t triangle) {
    const auto [a, b, c] = corners_of(mesh, triangle);
    return cross(b - a, c - a) * 0.5f;
}

/// The groups that are joined by edges across which the cosine between the normals is at least `flatness` in size.
std::vector<Triangles> islands_of(const Mesh& mesh, float flatness);

/// An edge of one triangle alone, which lies on its left.
struct RimEdge {
    std::uint32_t from = 0, to = 0; ///< Vertices.
    std::uint32_t triangle = 0;
};
std::vector<RimEdge> rim_of(const Mesh& mesh);

/// Those triangles, with the vertices that they use.
Mesh submesh(const Mesh& whole, std::span<const std::uint32_t> triangles);

} // namespace crumple::glass
