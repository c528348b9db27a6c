#include "models/structure/shell.hpp"

#include <algorithm>
#include <tuple>

namespace crumple::structure {
namespace {

std::array<float, 3> coordinates(Vec3 v) { return {v.x, v.y, v.z}; }

/// A half-edge.
struct Side {
    Vec3 low, high;
    Vec3 normal;
    Vec3 away; ///< In the facet's plane, across the edge and out of the facet.
};

std::vector<Side> sides_of(const std::vector<Facet>& facets) {
    std::vector<Side> sides;
    for (const Facet& facet : facets) {
        const Vec3 normal = normalized(cross(facet[1] - facet[0], facet[2] - facet[0]), {});
        for (std::size_t i = 0; i < 3 && normal != Vec3{}; ++i) {
            const Vec3 from = facet[i];
            const Vec3 to = facet[(i + 1) % 3];
            const bool rises = coordinates(from) < coordinates(to);
            sides.push_back({rises ? from : to, rises ? to : from, normal, normalized(cross(to - from, normal))});
        }
    }
    std::ranges::stable_sort(sides, {},
                             [](const Side& side) { return std::pair(coordinates(side.low), coordinates(side.high)); });
    return sides;
}

} // namespace

Shell make_shell(std::vector<Facet> facets, float flat) {
    Shell shell{std::move(facets)};
    const std::vector<Side> sides = sides_of(shell.facets);
    for (auto first = sides.begin(); first != sides.end();) {
        const auto end = std::find_if(
            first, sides.end(), [&](const Side& side) { return side.low != first->low || side.high != first->high; });
        const Side& other = *(end - 1);
        const bool is_open = end - first == 1;
        if (is_open || (dot(first->normal, other.normal) < flat && dot(first->away, other.normal) >= 0)) {
            const Vec3 outward = is_open ? first->away : first->normal + other.normal + first->away + other.away;
            shell.ridges.push_back({first->low, first->high, normalized(outward)});
            shell.corners.insert(shell.corners.end(), {first->low, first->high});
        }
        first = end;
    }
    std::ranges::stable_sort(shell.corners, {}, coordinates);
    shell.corners.erase(std::ranges::unique(shell.corners).begin(), shell.corners.end());
    return shell;
}

ShellPtr make_shell(const MeshShape& mesh, float flat) {
    std::vector<Facet> facets;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        facets.push_back(
            {mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]], mesh.vertices[mesh.indices[i + 2]]});
    }
    return std::make_shared<const Shell>(make_shell(std::move(facets), flat));
}

} // namespace crumple::structure
