// The two textures of broken glass. Each is drawn once, and all panes share it.
#pragma once

#include <crumple/model.hpp>

namespace crumple::glass {

/// Radial and ring cracks around the middle, where the glass is milky. It is clear between them, and at its border.
const std::shared_ptr<const Image>& web_image();
inline constexpr float web_size = 2.4f; // m

/// A tile of angular fragments with white cracks between them. Each has an alpha of its own, so that a mask drops
/// whole fragments.
const std::shared_ptr<const Image>& fragments_image();
inline constexpr std::uint32_t fragments_across = 16;

} // namespace crumple::glass
