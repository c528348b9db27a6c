#pragma once

#include <cstddef>

namespace crumple::world {

inline constexpr std::ptrdiff_t most_entities = 1'000'000;

} // namespace crumple::world
