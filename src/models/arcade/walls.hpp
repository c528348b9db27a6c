// Fixed bodies that are too steep for an arcade car to drive on, and too high to mount.
#pragma once

#include "models/arcade/chassis.hpp"

namespace crumple::arcade {

/// Changes the response so that the car slides along the walls in its way, and appends one bump for each body that it
/// meets. It passes over `ignored`, which are in order.
void stop_at_walls(const physics::Scene& scene, const Chassis& chassis, std::span<const Id> ignored, float dt,
                   Response& response, std::vector<Bump>& bumps);

} // namespace crumple::arcade
