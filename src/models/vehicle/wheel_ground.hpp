// A wheel's probe, and the mobility of a dynamic body under it.
#pragma once

#include "models/vehicle/batch.hpp"
#include "models/vehicle/probe.hpp"

namespace crumple::vehicle {

inline Probe probe_of(const Batch& batch, std::size_t lane, std::size_t wheel) {
    const Constants& constants = batch.setup->constants;
    const AxleConstants& axle = constants.axles[wheel / 2];
    Probe probe{.anchor = batch.wheels[wheel].shift[lane] +
                          Vec3{wheel % 2 == 0 ? axle.half_track[lane] : -axle.half_track[lane], axle.height[lane],
                               axle.position[lane]},
                .reach = axle.rest[lane] + axle.droop[lane],
                .radius = axle.radius[lane]};
    if (constants.car.cylinder_wheels[lane] > 0) {
        const float sine = batch.wheels[wheel].steer_sin[lane];
        const float cosine = batch.wheels[wheel].steer_cos[lane];
        probe.half_width = axle.half_width[lane];
        probe.axle = {cosine, 0, sine};
        probe.footprint = {probe.half_width * std::abs(cosine) + probe.radius * std::abs(sine),
                           probe.half_width * std::abs(sine) + probe.radius * std::abs(cosine)};
    }
    return probe;
}

/// Sets the mobility of a wheel's ground, in 1/kg. Returns the fraction of the wheel's impulse that the ground
/// receives.
inline float set_ground_mobility(Batch& batch, std::size_t lane, std::size_t wheel, float mobility) {
    // A body lighter than this share of the vehicle is pushed as if it were that heavy. A plank of two kilograms that
    // took a wheel's whole load for one step would leave at 25 m/s, where a real wheel would only follow it down.
    constexpr float min_ground_mass_ratio = 0.04f;
    const float felt = std::min(mobility, batch.setup->constants.car.mass.inverse_mass[lane] / min_ground_mass_ratio);
    batch.wheels[wheel].ground.mobility[lane] = felt;
    return felt / mobility;
}

} // namespace crumple::vehicle
