#pragma once

#include "assets/gltf/asset.hpp"

#include <crumple/math.hpp>

#include <optional>

namespace crumple::assets::gltf {

struct TreeNode {
    std::uint32_t index = 0;             ///< Among the file's nodes.
    std::optional<std::uint32_t> parent; ///< Likewise.
    bool in_scene = false;               ///< Whether it is in the default scene. Without a scene, every node is.
};

/// Every node, in the file's order, except that a parent is moved ahead of its children. Nothing here recurses, so no
/// depth can overflow the stack.
std::vector<TreeNode> node_tree(const Asset& asset);

/// From a node to its parent.
Affine local_transform(const JsonView& node);

} // namespace crumple::assets::gltf
