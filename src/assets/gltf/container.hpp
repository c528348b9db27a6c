// The container format: GLB chunks, or plain JSON.
#pragma once

#include <crumple/error.hpp>

#include <string>
#include <string_view>

namespace crumple::assets::gltf {

struct Container {
    std::string json;
    std::string_view binary; ///< Points into the file's bytes. Empty when there is no such chunk.
};

/// The kind of file is told from its bytes, never from its name.
Result<Container> unpack(std::string_view file);

Result<std::string> pack_glb(const Container& container);

} // namespace crumple::assets::gltf
