#pragma once

#include "models/vessel/surroundings.hpp"
#include "physics/scene.hpp"

#include <crumple/view.hpp>

namespace crumple::world {

/// The water's surface, with its finest detail around whatever moves.
Drawable water_drawable(const vessel::Sea& sea, const physics::Scene& scene);

} // namespace crumple::world
