#include "models/deform/footprint.hpp"

#include <algorithm>
#include <iterator>

namespace crumple::deform {
namespace {

/// m. The bodies may have parted by this much since they touched.
constexpr float farthest_rebound = 0.5f;
constexpr float max_rays_per_radius = 24;

/// Points of the contact's plane, within `radius` and `extent`. The contact itself is the first, so that no obstacle is
/// too thin to be found.
std::vector<Vec3> sample_points(const Bounds& extent, float radius, float spacing) {
    std::vector<Vec3> points{{}};
    const int steps = static_cast<int>(radius / spacing);
    for (int row = -steps; row <= steps; ++row) {
        for (int column = -steps; column <= steps; ++column) {
            const Vec3 point{static_cast<float>(column) * spacing, static_cast<float>(row) * spacing, 0};
            if (point != Vec3{} && length(point) <= radius && distance(extent, point) <= spacing) {
                points.push_back(point);
            }
        }
    }
    return points;
}

/// Points of the obstacle's surface, moved so that it just touches the contact's plane.
std::vector<Vec3> probe(const Affine& frame, std::span<const Vec3> samples, float start, const ObstacleRay& obstacle) {
    std::vector<Vec3> surface;
    float foremost = -3e38f;
    for (const Vec3 sample : samples) {
        const Ray ray{frame * Vec3{sample.x, sample.y, start}, -frame.z, 2 * start + farthest_rebound};
        if (const std::optional<float> distance = obstacle(ray); distance && std::isfinite(*distance)) {
            surface.push_back({sample.x, sample.y, start - *distance});
            foremost = std::max(foremost, surface.back().z);
        }
    }
    // Geometry that overhangs the contact, such as a ledge above a hood, did not touch.
    const bool found_contact = !surface.empty() && surface.front().x == 0 && surface.front().y == 0;
    const float level = std::min(foremost, found_contact ? std::max(surface.front().z, 0.0f) : 0);
    for (Vec3& point : surface) {
        point.z = std::min(point.z - level, 0.0f);
    }
    return surface;
}

} // namespace

std::vector<float> footprint(const Grid& grid, std::span<const Vec3> offsets, const LatticeImpact& impact, float depth,
                             float radius, const ObstacleRay& obstacle) {
    const Vec3 across = perpendicular(impact.direction);
    // The contact's own frame: it is at the origin, and Z leads into the body.
    const Affine frame{across, cross(impact.direction, across), impact.direction, impact.point};
    const Affine from_body = inverse(frame);
    const Vec3 size = grid.cell_size();
    const Vec3 cell{length(scaled(frame.x, size)), length(scaled(frame.y, size)), length(scaled(frame.z, size))};

    std::vector<Vec3> nodes;
    Bounds extent;
    grid.all_nodes().for_each([&](Index3 node) {
        nodes.push_back(from_body * (grid.position(node) + offsets[grid.number(node)]));
        extent = merged(extent, Vec3{nodes.back().x, nodes.back().y, 0});
    });

    const float spacing = std::max(std::min(cell.x, cell.y) / 2, radius / max_rays_per_radius);
    const std::vector<Vec3> samples = sample_points(extent, radius, spacing);
    std::vector<Vec3> surface = obstacle ? probe(frame, samples, depth + cell.z, obstacle) : std::vector<Vec3>();
    if (surface.empty()) {
        const Bounds patch = from_body * merged(impact.patch, impact.point);
        std::ranges::copy_if(samples, std::back_inserter(surface),
                             [&](Vec3 sample) { return distance(patch, sample) <= spacing / 2; });
    }

    // A node takes the full push within half a cell, so that a post cannot slip between two nodes.
    std::vector<float> pushes(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (depth <= (1 - min_thickness_ratio) * nodes[i].z) {
            continue;
        }
        for (const Vec3 point : surface) {
            const Vec3 gap = nodes[i] - point;
            const float share = 2 - 2 * std::max({std::abs(gap.x) / cell.x, std::abs(gap.y) / cell.y, 0.5f});
            const float push = std::clamp(depth - (1 - min_thickness_ratio) * gap.z, 0.0f, depth);
            pushes[i] = std::max(pushes[i], share * push);
        }
    }
    return pushes;
}

} // namespace crumple::deform
