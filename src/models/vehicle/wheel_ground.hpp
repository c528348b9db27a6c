// What a wheel looks for ground with, and how ground that is a body gives way to it.
#pragma once

#include "models/vehicle/batch.hpp"
#include "models/vehicle/probe.hpp"

namespace crumple::vehicle {

inline Probe probe_of(const Batch& batch, std::size_t lane, std::size_t wheel) {
    const Constants& constants = batch.blueprint->constants;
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

/// Gives a wheel's ground its mobility, in 1/kg. Returns the share of the wheel's impulse that the ground is to take.
inline float give_way(Batch& batch, std::size_t lane, std::size_t wheel, float mobility) {
    // A body lighter than this share of the vehicle is pushed as if it were that heavy. A plank of two kilograms that
    // took a wheel's whole load for one step would leave at 25 m/s, where a real wheel would only follow it down.
    constexpr float lightest_ground = 0.04f;
    const float felt = std::min(mobility, batch.blueprint->constants.car.mass.inverse_mass[lane] / lightest_ground);
    batch.wheels[wheel].ground.mobility[lane] = felt;
    return felt / mobility;
}

} // namespace crumple::vehicle
