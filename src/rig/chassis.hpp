// Guesses the mass, the springs and the gearing of a car, by fitting the sedan's to it.
#pragma once

#include "rig/assembly.hpp"
#include "rig/wheels.hpp"

namespace crumple::rig {

/// The height of the road under the wheels.
float ground_under(std::span<const Axle> axles);

/// How low a collider can be without scraping the road when the car brakes or a spring is damaged.
float lowest_safe_height(std::span<const Axle> axles);

float guess_mass(const Bounds& body);

/// A car that rests with its wheels where they are modelled. With `parts` on, it has the sedan's mass.
VehicleDesc fit_chassis(const Bounds& body, std::span<const Axle> axles, std::span<const Part> parts);

} // namespace crumple::rig
