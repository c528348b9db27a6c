// Making a surface watertight.
#pragma once

#include <crumple/math.hpp>

#include <array>
#include <tuple>
#include <vector>

namespace crumple::vessel {

using Triangle = std::array<Vec3, 3>;

inline bool comes_before(Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

/// Closes each opening with a fan from the middle of its rim. For an open boat, that is a deck at the sheer line.
void seal(std::vector<Triangle>& surface);

} // namespace crumple::vessel
