// The steering controller: from a target curvature to a steering angle.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/car.hpp"

namespace crumple::driver {

/// Running estimates of how the car differs from a kinematic bicycle model.
struct SteeringState {
    float understeer = 0; ///< rad for each m/s² of cornering.
    float trim = 0;       ///< rad, against a banked road, a bent axle or whatever else pulls.

    static Type table();
};

/// The angle of the steered wheels, within the car's lock. Left is positive, as it is for `curvature`.
float steering_angle(SteeringState& steering, const Car& car, const Motion& motion, float curvature, float dt);

} // namespace crumple::driver
