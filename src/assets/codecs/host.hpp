// What the platform lends a build that has no codecs of its own, as a browser does. Each is null unless it is lent.
#pragma once

#include <crumple/model.hpp>

#include <string_view>

namespace crumple::assets {

/// The fields of a buffer view's EXT_meshopt_compression.
struct MeshoptView {
    std::uint32_t count = 0, stride = 0;
    std::string_view mode, filter;
};

struct HostCodecs {
    Result<Image> (*decode_image)(std::string_view bytes, std::uint64_t& pixels_left) = nullptr;
    Result<std::string> (*compress_png)(const Image& image) = nullptr;
    Result<std::string> (*decode_meshopt)(std::string_view bytes, const MeshoptView& view) = nullptr;
};

/// It is set before any model is read, and never again.
inline HostCodecs host_codecs;

} // namespace crumple::assets
