#pragma once

#include <crumple/deform.hpp>

#include <cstddef>
#include <vector>

namespace crumple::damage {

inline constexpr std::size_t max_impacts = 32;

/// Appends an impact. A full record first makes room by merging the two most alike of its older half.
void record_impact(std::vector<Impact>& record, const Impact& impact);

} // namespace crumple::damage
