#include "render/simplification.hpp"

#include <meshoptimizer.h>

#include <array>

namespace crumple::render {

std::vector<std::uint32_t> simplified_indices(const Mesh& mesh, float tolerance) {
    using Attributes = std::array<float, 5>;
    constexpr Attributes weights{0.1f, 0.1f, 0.1f, 1, 1};
    std::vector<Attributes> features(mesh.positions.size());
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Vec2 uv = mesh.uvs.empty() ? Vec2{} : mesh.uvs[i];
        features[i] = {mesh.normals[i].x, mesh.normals[i].y, mesh.normals[i].z, uv.x, uv.y};
    }
    std::vector<std::uint32_t> indices(mesh.indices.size());
    indices.resize(meshopt_simplifyWithAttributes(
        indices.data(), mesh.indices.data(), indices.size(), &mesh.positions[0].x, mesh.positions.size(), sizeof(Vec3),
        features[0].data(), sizeof(Attributes), weights.data(), weights.size(), nullptr, 0, tolerance,
        meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive));
    return indices;
}

} // namespace crumple::render
