#pragma once

#include "assets/gltf/asset.hpp"

#include <crumple/model.hpp>

namespace crumple::assets::gltf {

struct Materials {
    std::vector<Material> list;         ///< In the file's order.
    std::vector<std::uint32_t> uv_sets; ///< For each, the texture coordinates that it uses.
};

/// An image that cannot be loaded gives a warning, and is left out of the material.
Materials read_materials(Asset& asset);

} // namespace crumple::assets::gltf
