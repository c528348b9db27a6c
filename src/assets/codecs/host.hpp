// What the platform lends a build that has no image codecs, as a browser does. Each is null unless it is lent.
#pragma once

#include <crumple/model.hpp>

#include <string_view>

namespace crumple::assets {

struct HostCodecs {
    Result<Image> (*decode_image)(std::string_view bytes, std::uint64_t& pixels_left) = nullptr;
    Result<std::string> (*compress_png)(const Image& image) = nullptr;
};

/// It is set before any model is read, and never again.
inline HostCodecs host_codecs;

} // namespace crumple::assets
