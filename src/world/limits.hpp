#pragma once

#include "core/fields.hpp"

#include <cstddef>

namespace crumple::world {

inline constexpr std::ptrdiff_t max_entities = 1'000'000;
inline constexpr Range velocity_range{-1e4, 1e4};
inline constexpr Range impulse_range{-1e15, 1e15};
inline constexpr Range nudge_range{-1e3, 1e3};

} // namespace crumple::world
