#include "assets/normals.hpp"

#include "core/vector.hpp"

namespace crumple::assets {
namespace {

/// Works at any magnitude: models come in millimetres and in quantized integers.
Vec3 unit(Vec3 v, Vec3 fallback) {
    if (std::abs(length_squared(v) - 1) < 1e-6f) {
        return v;
    }
    const float largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
    return largest > 0 ? normalized(v / largest, fallback) : fallback;
}

/// For each vertex, the sum of the normals around it, weighted by area.
std::vector<Vec3> summed_face_normals(const Mesh& mesh) {
    std::vector<Vec3> sums(mesh.positions.size());
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[first + i]]; };
        const Vec3 face = cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t i = 0; i < 3; ++i) {
            sums[mesh.indices[first + i]] += face;
        }
    }
    return sums;
}

} // namespace

std::vector<Vec3> unit_normals(const Mesh& mesh) {
    std::vector<Vec3> normals = mesh.normals;
    normals.resize(mesh.positions.size());
    const bool some_missing = std::ranges::find(normals, Vec3{}) != normals.end();
    const std::vector<Vec3> sums = some_missing ? summed_face_normals(mesh) : std::vector<Vec3>();
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        normals[vertex] = unit(normals[vertex] == Vec3{} ? sums[vertex] : normals[vertex], {0, 1, 0});
    }
    return normals;
}

Vec4 unit_tangent(Vec4 tangent) {
    const Vec3 along = unit({tangent.x, tangent.y, tangent.z}, {1, 0, 0});
    return {along.x, along.y, along.z, tangent.w < 0 ? -1.0f : 1.0f};
}

} // namespace crumple::assets
