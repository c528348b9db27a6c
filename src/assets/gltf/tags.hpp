// What a node's mesh and `extras` say about its role. glTF leaves `extras` free, so these are the usual spellings.
#pragma once

#include "assets/gltf/json_view.hpp"

namespace crumple::assets::gltf {

/// The mesh's name, `collider` for a mark like {"isCollider": true}, and the value of a key like `type`.
std::vector<std::string> read_tags(const JsonView& node, const JsonView& mesh);

} // namespace crumple::assets::gltf
