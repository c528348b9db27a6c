// A vehicle as a driver feels it: a bicycle, with a steering lock and brakes.
#pragma once

#include <crumple/vehicle.hpp>

#include <optional>

namespace crumple::vehicle {

struct Bicycle {
    float wheelbase = 0;
    float rear_arm = 0; ///< From the line that a slow turn's centre lies on, forward to the centre of mass.
};

/// None for a vehicle that does not turn the way that it is steered.
std::optional<Bicycle> bicycle_of(const VehicleDesc& desc);

/// The steering angle that a full input gives.
float steer_lock_at(const VehicleDesc& desc, float speed);

/// m/s² at full pedal, if the tyres held.
float full_braking(const VehicleDesc& desc);

} // namespace crumple::vehicle
