// The bicycle model that path drivers steer by.
#pragma once

#include <crumple/vehicle.hpp>

#include <optional>

namespace crumple::vehicle {

struct Bicycle {
    float wheelbase = 0;
    float rear_arm = 0; ///< m, forward from the low-speed turning centre to the centre of mass.
};

/// Empty for a vehicle that does not turn in the direction it is steered.
std::optional<Bicycle> bicycle_of(const VehicleDesc& desc);

/// The steering angle that a full input gives.
float steer_lock_at(const VehicleDesc& desc, float speed);

/// Deceleration at full brake in m/s², ignoring tyre grip.
float full_braking(const VehicleDesc& desc);

} // namespace crumple::vehicle
