#pragma once

#include <crumple/body.hpp>
#include <crumple/error.hpp>

namespace crumple::rig {

/// A hull of about a hundred corners at most, around one or more points. Those below `floor` are raised to it.
Result<ConvexShape> hull_above(std::vector<Vec3> points, float floor);

} // namespace crumple::rig
