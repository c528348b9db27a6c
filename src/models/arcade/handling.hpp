// How arcade cars move across the level plane.
#pragma once

#include "models/arcade/car.hpp"

#include <crumple/execution.hpp>

namespace crumple::arcade {

/// s, by which a car's turning lags its steering.
inline constexpr float turn_in_time = 0.05f;

/// 1/m. The turn that full steering gives at this speed: the tightest that the car's radius and its grip allow.
float full_curvature(const Handling& handling, float speed);

/// Applies each car's contact response, and then drives it for a step.
using Drive = void(std::span<Car> cars, std::span<const Handling> handlings, std::span<const Response> responses,
                   float dt);

Drive* drive_for(Simd simd);

} // namespace crumple::arcade
