#pragma once

#include "assets/gltf/asset.hpp"

#include <crumple/model.hpp>

namespace crumple::assets::gltf {

/// The nodes of the default scene with their meshes, and all materials.
Model read_scene(Asset& asset);

} // namespace crumple::assets::gltf
