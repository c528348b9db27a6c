// Moving a mesh's vertices, with their normals and tangents.
#pragma once

#include "core/vector.hpp"

#include <crumple/model.hpp>

#include <utility>

namespace crumple::assets {

struct VertexTransform {
    explicit VertexTransform(const Affine& transform)
        : affine(transform), handedness(determinant(linear_part(transform)) < 0 ? -1.0f : 1.0f),
          for_normals(cofactors(linear_part(transform)) * handedness) {}

    Affine affine;
    float handedness; ///< −1 if it mirrors.
    Mat3 for_normals;
};

/// `transform_of` gives the VertexTransform for a vertex's index. A mirrored triangle is turned, to face outwards.
template <class TransformOf> void transform_vertices(Mesh& mesh, const TransformOf& transform_of) {
    mesh.bounds = {};
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const VertexTransform& transform = transform_of(i);
        mesh.positions[i] = transform.affine * mesh.positions[i];
        mesh.bounds = crumple::merged(mesh.bounds, mesh.positions[i]);
        if (i < mesh.normals.size()) {
            mesh.normals[i] = normalized(transform.for_normals * mesh.normals[i]);
        }
        if (i < mesh.tangents.size()) {
            const auto [x, y, z, w] = mesh.tangents[i];
            const Vec3 along = normalized(linear_part(transform.affine) * Vec3{x, y, z}, {1, 0, 0});
            mesh.tangents[i] = {along.x, along.y, along.z, w * transform.handedness};
        }
    }
    for (std::size_t corner = 0; corner + 2 < mesh.indices.size(); corner += 3) {
        if (transform_of(mesh.indices[corner]).handedness < 0) {
            std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
        }
    }
}

} // namespace crumple::assets
