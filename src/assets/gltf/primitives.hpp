#pragma once

#include "assets/gltf/skins.hpp"

#include <crumple/model.hpp>

#include <optional>

namespace crumple::assets::gltf {

/// The triangles of a primitive, morphed by the list `weights` and then posed by any `skin`, or nothing if it has none.
/// The material is left to the caller. `uv_set` chooses among TEXCOORD_0, TEXCOORD_1 and so on.
std::optional<Mesh> read_primitive(Asset& asset, const JsonView& primitive, const JsonView& weights,
                                   std::uint32_t uv_set, const std::optional<SkinPose>& skin);

} // namespace crumple::assets::gltf
