// The speed controller: from a target speed to the throttle and the brake.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/car.hpp"

namespace crumple::driver {

struct Pedals {
    float throttle = 0, brake = 0;

    static Type table();
};

struct SpeedState {
    float setpoint = 0;   ///< m/s. It ramps towards the target speed.
    float resistance = 0; ///< m/s², the estimate of drag, slope and missing engine power.
    float expected = 0;   ///< m/s. The speed that the last pedals should have led to.

    static Type table();
};

constexpr SpeedState speed_state_at(float speed) { return {.setpoint = speed, .expected = speed}; }

struct SpeedTarget {
    float speed = 0;
    float acceleration = 0, braking = 0; ///< m/s²
};

Pedals control_speed(SpeedState& speed_state, const Car& car, float speed, const SpeedTarget& wanted, float dt);

} // namespace crumple::driver
