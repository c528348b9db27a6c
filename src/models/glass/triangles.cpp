#include "models/glass/triangles.hpp"

#include "assets/baking.hpp"

#include <numeric>
#include <tuple>

namespace crumple::glass {
namespace {

constexpr std::uint32_t unnumbered = 0xffffffff;

struct HalfEdge {
    std::uint32_t low = 0, high = 0; ///< The places of its ends.
    std::uint32_t start = 0;         ///< Among the mesh's indices.
    auto operator<=>(const HalfEdge&) const = default;

    std::uint32_t end() const { return start % 3 == 2 ? start - 2 : start + 1; }
    bool runs_with(const HalfEdge& other) const { return low == other.low && high == other.high; }
};

/// Those that run between the same places are next to each other.
std::vector<HalfEdge> half_edges(const Mesh& mesh) {
    std::vector<std::uint32_t> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t vertex) {
        const Vec3 at = mesh.positions[vertex];
        return std::tuple(at.x, at.y, at.z, vertex);
    });
    std::vector<std::uint32_t> places(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && mesh.positions[order[i]] == mesh.positions[order[i - 1]];
        places[order[i]] = repeats ? places[order[i - 1]] : order[i];
    }

    std::vector<HalfEdge> edges;
    for (std::uint32_t start = 0; start < 3 * triangle_count(mesh); ++start) {
        const std::uint32_t from = places[mesh.indices[start]];
        const std::uint32_t to = places[mesh.indices[HalfEdge{.start = start}.end()]];
        edges.push_back({std::min(from, to), std::max(from, to), start});
    }
    std::ranges::sort(edges);
    return edges;
}

} // namespace

std::vector<Triangles> islands_of(const Mesh& mesh, float flatness) {
    Triangles parents(triangle_count(mesh));
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](std::uint32_t triangle) {
        while (parents[triangle] != triangle) {
            triangle = parents[triangle] = parents[parents[triangle]];
        }
        return triangle;
    };
    const std::vector<HalfEdge> edges = half_edges(mesh);
    for (std::size_t i = 1; i < edges.size(); ++i) {
        const std::uint32_t a = edges[i - 1].start / 3;
        const std::uint32_t b = edges[i].start / 3;
        if (edges[i].runs_with(edges[i - 1]) &&
            std::abs(dot(normalized(area_of(mesh, a), {}), normalized(area_of(mesh, b), {}))) >= flatness) {
            const std::uint32_t root = root_of(a);
            parents[root_of(b)] = root;
        }
    }

    std::vector<Triangles> islands;
    std::vector<std::uint32_t> numbers(parents.size(), unnumbered);
    for (std::uint32_t triangle = 0; triangle < parents.size(); ++triangle) {
        std::uint32_t& number = numbers[root_of(triangle)];
        if (number == unnumbered) {
            number = static_cast<std::uint32_t>(islands.size());
            islands.emplace_back();
        }
        islands[number].push_back(triangle);
    }
    return islands;
}

std::vector<RimEdge> rim_of(const Mesh& mesh) {
    const std::vector<HalfEdge> edges = half_edges(mesh);
    std::vector<RimEdge> rim;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const HalfEdge& edge = edges[i];
        const bool is_shared =
            (i > 0 && edge.runs_with(edges[i - 1])) || (i + 1 < edges.size() && edge.runs_with(edges[i + 1]));
        if (!is_shared && edge.low != edge.high) {
            rim.push_back({mesh.indices[edge.start], mesh.indices[edge.end()], edge.start / 3});
        }
    }
    return rim;
}

Mesh submesh(const Mesh& whole, std::span<const std::uint32_t> triangles) {
    Mesh part{.material = whole.material, .skinned = whole.skinned, .faceted = whole.faceted};
    std::vector<std::uint32_t> numbers(whole.positions.size(), unnumbered);
    std::vector<std::uint32_t> used;
    for (const std::size_t triangle : triangles) {
        for (const std::uint32_t vertex : std::span(whole.indices).subspan(3 * triangle, 3)) {
            if (numbers[vertex] == unnumbered) {
                numbers[vertex] = static_cast<std::uint32_t>(used.size());
                used.push_back(vertex);
            }
            part.indices.push_back(numbers[vertex]);
        }
    }
    const auto copy = [&](auto array) {
        (part.*array).resize((whole.*array).empty() ? 0 : used.size());
        for (std::size_t i = 0; i < (part.*array).size(); ++i) {
            (part.*array)[i] = (whole.*array)[used[i]];
        }
    };
    copy(&Mesh::positions);
    copy(&Mesh::normals);
    copy(&Mesh::tangents);
    copy(&Mesh::uvs);
    copy(&Mesh::colors);
    copy(&Mesh::wear);
    part.bounds = assets::bounds_of(part.positions);
    return part;
}

} // namespace crumple::glass
