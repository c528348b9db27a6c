#include "models/structure/volume.hpp"

#include <limits>

namespace crumple::structure {
namespace {

constexpr float far_away = std::numeric_limits<float>::max();

Vec3 nearest_on_segment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 along = to - from;
    return from + along * std::clamp(dot(point - from, along) / length_squared(along), 0.0f, 1.0f);
}

Vec3 nearest_on_triangle(Vec3 point, const std::array<Vec3, 3>& corners, Vec3 normal) {
    Vec3 nearest = point - normal * dot(point - corners[0], normal);
    float smallest = far_away;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[(i + 1) % 3];
        if (dot(cross(to - from, point - from), normal) < 0) {
            const Vec3 on_edge = nearest_on_segment(point, from, to);
            if (const float gap = length_squared(on_edge - point); gap < smallest) {
                smallest = gap;
                nearest = on_edge;
            }
        }
    }
    return nearest;
}

} // namespace

Volume::Volume(const deform::Pieces& pieces) {
    for (const physics::SolidPtr& hull : pieces.hulls) {
        Piece& piece = pieces_.emplace_back(Piece{physics::bounds(*hull)});
        // The normal of a sliver is noise.
        const float min_area = 1e-6f * length_squared(half_extents(piece.bounds));
        const MeshShape mesh = physics::triangles(*hull);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Vec3 a = mesh.vertices[mesh.indices[i]];
            const Vec3 b = mesh.vertices[mesh.indices[i + 1]];
            const Vec3 c = mesh.vertices[mesh.indices[i + 2]];
            if (const Vec3 area = cross(b - a, c - a); length(area) > min_area) {
                piece.facets.push_back({a, b, c, normalized(area)});
            }
        }
    }
}

float Volume::clearance(Vec3 point, float reach) const {
    float smallest = far_away;
    for (const Piece& piece : pieces_) {
        if (distance(piece.bounds, point) <= reach) {
            float outside = -far_away;
            for (const Facet& facet : piece.facets) {
                outside = std::max(outside, dot(point - facet.a, facet.normal));
            }
            smallest = std::min(smallest, outside);
        }
    }
    return smallest;
}

Vec3 Volume::nearest(Vec3 point) const {
    constexpr float on_surface = 1e-5f; // m
    if (clearance(point, on_surface) <= on_surface) {
        return point;
    }
    Vec3 best = point;
    float smallest = far_away;
    for (const Piece& piece : pieces_) {
        if (distance(piece.bounds, point) >= smallest) {
            continue;
        }
        for (const Facet& facet : piece.facets) {
            const Vec3 candidate = nearest_on_triangle(point, {facet.a, facet.b, facet.c}, facet.normal);
            if (const float gap = length(candidate - point); gap < smallest) {
                smallest = gap;
                best = candidate;
            }
        }
    }
    return best;
}

} // namespace crumple::structure
