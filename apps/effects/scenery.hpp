#pragma once

#include <crumple/world.hpp>

namespace crumple::effects {

/// The first thing along the ray that cannot move.
std::optional<RayHit> first_fixed(const World& world, Ray ray);

} // namespace crumple::effects
