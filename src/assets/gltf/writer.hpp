#pragma once

#include <crumple/model.hpp>

#include <string>

namespace crumple::assets::gltf {

/// The bytes of a GLB file. `model` has passed `check_model`.
Result<std::string> write_glb(const Model& model);

} // namespace crumple::assets::gltf
