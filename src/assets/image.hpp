// PNG, JPEG and WebP. Values are taken as they are stored: gamma and colour profiles are ignored, as glTF asks.
#pragma once

#include "assets/codecs/images.hpp"

#include <array>
#include <string>
#include <string_view>

namespace crumple::assets {

/// The format is told from the bytes. An image that is too large is refused before its memory is taken.
Result<Image> decode_image(std::string_view bytes);

/// Also subtracts the image's pixels from `pixels_left`, even if decoding then fails.
Result<Image> decode_image(std::string_view bytes, std::uint64_t& pixels_left);

Result<Image> load_image(const std::filesystem::path& path);

/// Whether a model's warning is about a texture that another build could have read.
inline bool is_for_want_of_a_codec(const std::string& warning) { return warning.ends_with("CRUMPLE_WITH_IMAGES"); }

/// The linear value of each sRGB byte, from 0 to 1.
const std::array<float, 256>& srgb_levels();

Result<std::string> encode_png(const Image& image, PngEffort effort = PngEffort::small);

} // namespace crumple::assets
