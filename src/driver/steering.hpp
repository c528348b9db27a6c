// The driver's hands: from a wanted curvature to the steering.
#pragma once

#include "core/state_fields.hpp"
#include "driver/car.hpp"

namespace crumple::driver {

/// What the driver has learnt of how the car departs from a bicycle that does not slip.
struct Hands {
    float understeer = 0; ///< rad for each m/s² of cornering.
    float trim = 0;       ///< rad, against a banked road, a bent axle or whatever else pulls.

    static Type table();
};

/// The angle of the steered wheels, within the car's lock. Left is positive, as it is for `curvature`.
float steering_angle(Hands& hands, const Car& car, const Motion& motion, float curvature, float dt);

} // namespace crumple::driver
