#pragma once

#include <crumple/body.hpp>
#include <crumple/error.hpp>

namespace crumple::rig {

/// How low a collider can be without scraping the road when the car brakes or a spring is damaged.
constexpr float lowest_safe_height(float ground) { return ground + 0.14f; }

/// A hull of about a hundred corners at most, around one or more points. Those below `floor` are raised to it.
Result<ConvexShape> hull_above(std::vector<Vec3> points, float floor);

} // namespace crumple::rig
