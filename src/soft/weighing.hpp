#pragma once

#include "core/mass.hpp"
#include "soft/layout.hpp"

namespace crumple::soft {

/// Scales and tilts `masses`, one for each cell, until their nodes have the total, the centre and the spread along
/// each axis of `target`, so that a body moves the same way asleep and awake. It comes as near as it can to a target
/// that no mass within the shape could have.
void weigh(const Layout& layout, const MassProperties& target, std::span<float> masses);

} // namespace crumple::soft
