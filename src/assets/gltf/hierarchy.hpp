#pragma once

#include "assets/gltf/asset.hpp"

#include <optional>

namespace crumple::assets::gltf {

struct ShownNode {
    std::uint32_t index = 0;             ///< Among the file's nodes.
    std::optional<std::uint32_t> parent; ///< Likewise.
};

/// The nodes of the default scene, or all nodes if there is no scene. They keep the file's order, except that a parent
/// is moved ahead of its children. Nothing here recurses, so no depth can overflow the stack.
std::vector<ShownNode> shown_nodes(const Asset& asset);

} // namespace crumple::assets::gltf
