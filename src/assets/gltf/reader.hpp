#pragma once

#include "assets/gltf/links.hpp"

#include <crumple/model.hpp>

namespace crumple::assets::gltf {

/// Reads the bytes of a glTF or GLB file. An error's path is the JSON path, where there is one.
Result<Model> read_model(std::string_view file, const Folders& folders);

} // namespace crumple::assets::gltf
