#include "models/vessel/skin.hpp"

namespace crumple::vessel {

std::vector<Triangle> triangles_of(const std::vector<Vec3>& vertices, const std::vector<std::uint32_t>& indices) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        triangles.push_back({vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
    }
    return triangles;
}

std::vector<Vec3> corners_of(const std::vector<Triangle>& triangles) {
    std::vector<Vec3> corners;
    for (const Triangle& triangle : triangles) {
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
    std::ranges::stable_sort(corners, comes_before);
    corners.erase(std::ranges::unique(corners).begin(), corners.end());
    return corners;
}

MassProperties enclosed(const std::vector<Triangle>& triangles, Vec3 apex) {
    const auto outer = [](Vec3 v) { return Mat3{v * v.x, v * v.y, v * v.z}; };
    double volume = 0;
    Vec3 moment;
    Mat3 spread;
    for (const Triangle& triangle : triangles) {
        const Mat3 edges{triangle[0] - apex, triangle[1] - apex, triangle[2] - apex};
        const float own = determinant(edges) / 6;
        const Vec3 sum = edges.x + edges.y + edges.z;
        volume += own;
        moment += sum * (own / 4);
        spread = spread + (edges * transposed(edges) + outer(sum)) * (own / 20);
    }
    const auto mass = static_cast<float>(volume);
    const Vec3 center = mass != 0 ? moment / mass : Vec3{};
    spread = spread + outer(center) * -mass;
    return {mass, apex + center, diagonal(splat(spread.x.x + spread.y.y + spread.z.z)) + spread * -1};
}

std::vector<TriangleBlock> blocks_of(std::vector<Triangle> triangles) {
    std::ranges::stable_sort(triangles, {}, [](const Triangle& t) { return std::min({t[0].y, t[1].y, t[2].y}); });
    std::vector<TriangleBlock> blocks((triangles.size() + lane_count - 1) / lane_count);
    for (std::size_t i = 0; i < blocks.size() * lane_count; ++i) {
        const Vec3 spare = triangles.back()[0];
        const Triangle triangle = i < triangles.size() ? triangles[i] : Triangle{spare, spare, spare};
        TriangleBlock& block = blocks[i / lane_count];
        block.a.set(i % lane_count, triangle[0]);
        block.b.set(i % lane_count, triangle[1]);
        block.c.set(i % lane_count, triangle[2]);
    }
    return blocks;
}

Vec3 drag_areas(const std::vector<Triangle>& triangles) {
    Vec3 sum;
    for (const auto& [a, b, c] : triangles) {
        const Vec3 doubled = abs(cross(b - a, c - a));
        const Vec3 normal = normalized(doubled);
        sum += scaled(doubled, scaled(normal, normal));
    }
    // Half of the faces meet the flow.
    return sum / 4;
}

} // namespace crumple::vessel
