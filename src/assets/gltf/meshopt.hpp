#pragma once

#include "assets/gltf/json_view.hpp"

namespace crumple::assets::gltf {

/// The bytes of a buffer view, from its EXT_ or KHR_meshopt_compression object and the bytes that this points to.
std::string decode_meshopt(const JsonView& compression, std::string_view source);

} // namespace crumple::assets::gltf
