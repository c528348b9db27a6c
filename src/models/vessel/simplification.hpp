// Fewer triangles for a closed surface.
#pragma once

#include "models/vessel/skin.hpp"

namespace crumple::vessel {

/// At most `most` triangles. Each patch keeps the volume behind it, so the displacement at any waterline has no bias.
std::vector<Triangle> simplified(const std::vector<Triangle>& surface, std::size_t most);

} // namespace crumple::vessel
