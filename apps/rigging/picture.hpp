#pragma once

#include <crumple/rig.hpp>

#include <crumple/model.hpp>

namespace crumple::app {

inline constexpr std::string_view picture_legend =
    "wheels green, collider blue, parts orange, centre of mass and forward yellow";

/// The vehicle in `world`, from a corner, the side, the front and above, with what rigging made of it drawn over it.
/// It stands on the origin.
Result<Image> draw_rig(World& world, const rig::Assembly& vehicle);

} // namespace crumple::app
