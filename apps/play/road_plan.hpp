// Finds the straights of a road, seen from above.
#pragma once

#include "core/vector.hpp"

#include <array>
#include <functional>
#include <optional>
#include <span>

namespace crumple::play {

using Face = std::array<Vec3, 3>;

/// Along the middle of the road, with room for a car behind its start.
struct Straight {
    Vec3 start, end;
};

/// The longest that is wide enough for a car, and that `accept` takes.
std::optional<Straight> longest_straight(std::span<const Face> road,
                                         const std::function<bool(const Straight&)>& accept);

} // namespace crumple::play
