// Resolves a model's URIs.
#pragma once

#include <crumple/error.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace crumple::assets::gltf {

struct Folders {
    std::filesystem::path base;    ///< Links start here.
    std::filesystem::path allowed; ///< They must end in or under this one, once symbolic links are followed.
};

/// The bytes of a data URI or of a linked file. A model may come from a stranger, and what it links to can end up in
/// a saved wreck, so absolute paths, URLs and ways out of the allowed folder are refused.
Result<std::string> read_link(std::string_view uri, const Folders& folders);

} // namespace crumple::assets::gltf
