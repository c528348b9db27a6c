// Makes any model of a track or a landscape fit to drive on.
#pragma once

#include "apps/effects/scenery.hpp"

#include <crumple/world.hpp>

namespace crumple::play {

/// Adds the model as fixed ground, apart from its clouds, birds and water. Gives the place to start from: on the road,
/// in the open, and facing down its longest straight. Road is what is level and either dark grey or named so.
Result<Pose> add_map(World& world, const std::string& path);

using effects::first_fixed;

} // namespace crumple::play
