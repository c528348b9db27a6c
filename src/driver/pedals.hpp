// The driver's feet: from a wanted speed to the throttle and the brake.
#pragma once

#include "core/state_fields.hpp"
#include "driver/car.hpp"

namespace crumple::driver {

struct Pedals {
    float throttle = 0, brake = 0;
};

struct Feet {
    float pace = 0;       ///< m/s. The speed that it is holding, on its way to the wanted one.
    float resistance = 0; ///< m/s². What it has learnt of drag, slope and a weak engine.
    float expected = 0;   ///< m/s. The speed that the last pedals should have led to.

    static Type table();
};

constexpr Feet feet_at(float speed) { return {.pace = speed, .expected = speed}; }

struct Pacing {
    float speed = 0;
    float acceleration = 0, braking = 0; ///< m/s²
};

Pedals work_pedals(Feet& feet, const Car& car, float speed, const Pacing& wanted, float dt);

} // namespace crumple::driver
