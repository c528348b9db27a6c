// A car in the water: a box that holds air, and leaks.
#pragma once

#include "models/vessel/equations.hpp"
#include "models/vessel/surroundings.hpp"

namespace crumple::vessel {

/// The change of velocity due to the water, or none for a car that is clear of it. `swamped` is the fraction of the
/// car's air that water has replaced. It drains again on land.
std::optional<Twist> wade(const Bounds& chassis, const MassProperties& body, const physics::Motion& motion,
                          float& swamped, const Surroundings& surroundings, float dt);

} // namespace crumple::vessel
