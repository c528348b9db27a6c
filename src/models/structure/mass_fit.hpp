#pragma once

#include "core/mass.hpp"
#include "models/structure/layout.hpp"

namespace crumple::structure {

/// Adjusts `masses`, one for each cell, to match the total, the centre and the second moments of `target`, so that a
/// body moves the same way asleep and awake. It gets as close as it can to a target that is impossible for the shape.
void fit_masses(const Layout& layout, const MassProperties& target, std::span<float> masses);

} // namespace crumple::structure
