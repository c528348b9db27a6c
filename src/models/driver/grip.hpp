// How much of its cornering and braking a driver uses on a slippery road.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/car.hpp"

#include <crumple/driver.hpp>

namespace crumple::driver {

/// Shares of a driver's `lateral_acceleration` and `braking`. They are 1 where the road holds both.
struct Grip {
    float here = 1;      ///< Under its wheels.
    float ahead = 1;     ///< The least that it has seen on the road ahead.
    float ahead_for = 0; ///< m until it has passed that.

    float planned() const { return std::min(here, ahead); }
    void see(float share, float distance);

    static Type table();
};

/// `road` is the road's friction times gravity, in m/s².
float share_of_effort(const PathDriver& path, const Car& car, float road);

} // namespace crumple::driver
