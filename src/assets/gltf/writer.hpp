#pragma once

#include "assets/animation.hpp"
#include "assets/skinning.hpp"

#include <string>

namespace crumple::assets::gltf {

/// The bytes of a GLB file. `model` has passed `check_model`.
Result<std::string> write_glb(const Model& model, const Skinning& skinning = {}, const Animation& animation = {});

} // namespace crumple::assets::gltf
