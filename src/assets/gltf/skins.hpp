// Posing a skinned mesh by its joints, as they stand in the file.
#pragma once

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/hierarchy.hpp"

#include <crumple/model.hpp>

namespace crumple::assets::gltf {

/// For each node of the file, its transform to the model's frame. A joint need not be in the scene.
std::vector<Affine> global_transforms(const Asset& asset, std::span<const TreeNode> tree);

/// For each joint of a skin, the transform that it gives a vertex: from the mesh's frame to the model's.
std::vector<Affine> joint_matrices(Asset& asset, const JsonView& skin, std::span<const Affine> globals);

/// How one node uses a skin.
struct SkinPose {
    std::span<const Affine> joints;
    Affine to_node; ///< From the model's frame. It cancels the node's own transform, which glTF says to ignore.
};

/// One pair of attributes, such as JOINTS_0 and WEIGHTS_0.
struct Influences {
    JsonView source;
    Rows joints, weights;
};

/// Weights count as shares of their sum. A vertex with no weight follows the first joint that it names.
void pose_mesh(Mesh& mesh, std::span<const Influences> sets, const SkinPose& pose);

} // namespace crumple::assets::gltf
