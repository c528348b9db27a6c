// The libraries of image formats. A build without them has no_images.cpp in their place.
#pragma once

#include <crumple/model.hpp>

#include <string_view>

namespace crumple::assets {

inline constexpr std::uint32_t max_image_side = 16384;
inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

Result<Image> decode_png(std::string_view bytes, std::uint64_t& pixels_left);
Result<Image> decode_jpeg(std::string_view bytes, std::uint64_t& pixels_left);
Result<Image> decode_webp(std::string_view bytes, std::uint64_t& pixels_left);

enum class PngEffort { small, fast };

/// The image's sides are in range, and it has a value for each channel of each pixel.
Result<std::string> compress_png(const Image& image, PngEffort effort);

} // namespace crumple::assets
