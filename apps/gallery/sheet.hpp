// Pictures in rows, each with its label.
#pragma once

#include <crumple/model.hpp>

#include <span>

namespace crumple::gallery {

struct Tile {
    std::string label; ///< In ASCII.
    Image picture;
};

/// Half as wide and half as high.
Image halved(const Image& image);

/// The tiles are all of one size. `font` is a TrueType file.
Result<Image> make_sheet(std::span<const Tile> tiles, std::size_t columns, const std::filesystem::path& font);

} // namespace crumple::gallery
