#include "models/vessel/sealing.hpp"

#include "core/vector.hpp"

#include <map>
#include <numeric>

namespace crumple::vessel {
namespace {

struct Edge {
    std::size_t from, to;
};

/// The boundary edges: those with no opposite half-edge. It fills `vertices` as it finds them.
std::vector<Edge> rim_of(const std::vector<Triangle>& surface, std::vector<Vec3>& vertices) {
    std::map<Vec3, std::size_t, decltype(&comes_before)> numbers(comes_before);
    const auto number = [&](Vec3 vertex) {
        const auto [place, is_new] = numbers.try_emplace(vertex, vertices.size());
        if (is_new) {
            vertices.push_back(vertex);
        }
        return place->second;
    };
    std::map<std::pair<std::size_t, std::size_t>, int> surplus;
    for (const Triangle& triangle : surface) {
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t from = number(triangle[i]);
            const std::size_t to = number(triangle[(i + 1) % 3]);
            if (from != to) {
                surplus[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
    }
    std::vector<Edge> rim;
    for (const auto& [ends, count] : surplus) {
        rim.insert(rim.end(), std::abs(count),
                   count > 0 ? Edge{ends.first, ends.second} : Edge{ends.second, ends.first});
    }
    return rim;
}

} // namespace

void seal(std::vector<Triangle>& surface) {
    std::vector<Vec3> vertices;
    const std::vector<Edge> rim = rim_of(surface, vertices);

    // Edges that meet belong to one opening.
    std::vector<std::size_t> parents(vertices.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto opening_of = [&](std::size_t vertex) {
        while (parents[vertex] != vertex) {
            vertex = parents[vertex] = parents[parents[vertex]];
        }
        return vertex;
    };
    for (const auto& [from, to] : rim) {
        const std::size_t joined = opening_of(to);
        parents[opening_of(from)] = joined;
    }

    struct Middle {
        Vec3 sum;
        float weight = 0;
    };
    std::map<std::size_t, Middle> middles;
    for (const auto& [from, to] : rim) {
        const float weight = std::max(length(vertices[to] - vertices[from]), 1e-12f);
        Middle& middle = middles[opening_of(from)];
        middle.sum += (vertices[from] + vertices[to]) * (weight / 2);
        middle.weight += weight;
    }
    for (const auto& [from, to] : rim) {
        const Middle& middle = middles[opening_of(from)];
        surface.push_back({vertices[to], vertices[from], middle.sum / middle.weight});
    }
}

} // namespace crumple::vessel
