// A car in the water: a box that holds air, and leaks.
#pragma once

#include "vessel/equations.hpp"

namespace crumple::vessel {

/// The change of velocity from the water alone, or none for a car that is clear of it. `swamped` is the share of the
/// car's air that has gone, and the water runs out again on land.
std::optional<Twist> wade(const Bounds& chassis, const MassProperties& body, const physics::Motion& motion,
                          float& swamped, const Surroundings& around, float dt);

} // namespace crumple::vessel
