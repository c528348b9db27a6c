#include "models/deform/subdivision.hpp"

#include "assets/vertex_arrays.hpp"
#include "core/vector.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace crumple::deform {
namespace {

using Corners = std::array<Vec3, 3>;

Corners corners_of(const Mesh& mesh, std::size_t first) {
    return {mesh.positions[mesh.indices[first]], mesh.positions[mesh.indices[first + 1]],
            mesh.positions[mesh.indices[first + 2]]};
}

/// The corner at which the longest edge starts, if that is longer than `edge`.
std::optional<std::size_t> long_edge(const Corners& at, float edge) {
    std::optional<std::size_t> start;
    float longest = square(edge);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        if (const float size = length_squared(at[(corner + 1) % 3] - at[corner]); size > longest) {
            longest = size;
            start = corner;
        }
    }
    return start;
}

Vec3 midpoint(Vec3 a, Vec3 b) { return (a + b) * 0.5f; }

/// Counts the triangles that splitting would add, and gives up past the limit.
bool count_splits(const Corners& at, float edge, std::size_t& added, int depth = 0) {
    constexpr int deepest = 64; // Far from the origin, a midpoint can round to one of its ends.
    const std::optional<std::size_t> start = long_edge(at, edge);
    if (!start) {
        return true;
    }
    const Vec3 a = at[*start];
    const Vec3 b = at[(*start + 1) % 3];
    const Vec3 c = at[(*start + 2) % 3];
    ++added;
    return added <= max_added_triangles && depth < deepest &&
           count_splits({a, midpoint(a, b), c}, edge, added, depth + 1) &&
           count_splits({midpoint(a, b), b, c}, edge, added, depth + 1);
}

bool is_affordable(std::span<Mesh* const> meshes, float edge) {
    std::size_t added = 0;
    for (const Mesh* mesh : meshes) {
        for (std::size_t first = 0; first < mesh->indices.size(); first += 3) {
            if (!count_splits(corners_of(*mesh, first), edge, added)) {
                return false;
            }
        }
    }
    return true;
}

/// Whether some triangle is long enough to bridge a whole fold.
bool is_coarse(std::span<Mesh* const> meshes, float edge) {
    for (const Mesh* mesh : meshes) {
        for (std::size_t first = 0; first < mesh->indices.size(); first += 3) {
            if (long_edge(corners_of(*mesh, first), 2 * edge)) {
                return true;
            }
        }
    }
    return false;
}

class Splitter {
public:
    Splitter(Mesh& mesh, float edge) : mesh_(mesh), edge_(edge) {}

    /// Appends a triangle to the mesh, in as many parts as it takes.
    void add(std::array<std::uint32_t, 3> corners) {
        const std::vector<Vec3>& at = mesh_.positions;
        const std::optional<std::size_t> start = long_edge({at[corners[0]], at[corners[1]], at[corners[2]]}, edge_);
        if (!start) {
            mesh_.indices.insert(mesh_.indices.end(), corners.begin(), corners.end());
            return;
        }
        const std::uint32_t a = corners[*start];
        const std::uint32_t b = corners[(*start + 1) % 3];
        const std::uint32_t c = corners[(*start + 2) % 3];
        const std::uint32_t middle = between(std::min(a, b), std::max(a, b));
        add({a, middle, c});
        add({middle, b, c});
    }

private:
    std::uint32_t between(std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] =
            midpoints_.try_emplace(std::uint64_t{a} << 32 | b, static_cast<std::uint32_t>(mesh_.positions.size()));
        if (is_new) {
            const bool is_in_order = assets::comes_before(mesh_.positions[a], mesh_.positions[b]);
            assets::add_vertex_between(mesh_, is_in_order ? a : b, is_in_order ? b : a, 0.5f);
        }
        return entry->second;
    }

    Mesh& mesh_;
    float edge_;
    std::unordered_map<std::uint64_t, std::uint32_t> midpoints_;
};

} // namespace

void subdivide(std::span<Mesh* const> meshes, float edge) {
    if (!is_coarse(meshes, edge)) {
        return;
    }
    while (!is_affordable(meshes, edge)) {
        edge *= 1.25f;
    }
    for (Mesh* mesh : meshes) {
        const std::vector<std::uint32_t> whole = std::exchange(mesh->indices, {});
        mesh->indices.reserve(whole.size());
        Splitter splitter(*mesh, edge);
        for (std::size_t first = 0; first < whole.size(); first += 3) {
            splitter.add({whole[first], whole[first + 1], whole[first + 2]});
        }
    }
}

} // namespace crumple::deform
