// Making a surface watertight.
#pragma once

#include "models/vessel/skin.hpp"

namespace crumple::vessel {

/// Closes each opening with a fan from the middle of its rim. For an open boat, that is a deck at the sheer line.
void seal(std::vector<Triangle>& surface);

} // namespace crumple::vessel
