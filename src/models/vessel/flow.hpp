// How the water moves around a body.
#pragma once

#include "models/vessel/equations.hpp"
#include "models/vessel/surroundings.hpp"

namespace crumple::vessel {

/// The part of the sea that a body takes up. With no extent it is a point.
struct Probe {
    Vec3 position;
    float xx = 0, xz = 0, zz = 0; ///< Its covariance seen from above, in m².
};

/// `gyration` has the squares of the body's radii of gyration, about its `axes`.
inline Probe probe_of(Vec3 position, const Mat3& axes, Vec3 gyration) {
    const Vec3 variance = max(splat((gyration.x + gyration.y + gyration.z) / 2) - gyration, {});
    const Mat3 rows = transposed(axes);
    return {position, dot(scaled(rows.x, rows.x), variance), dot(scaled(rows.x, rows.z), variance),
            dot(scaled(rows.z, rows.z), variance)};
}

/// The water as a mean over a probe, in the world's axes. Waves that are much shorter than the probe cancel out.
struct Flow {
    float height = 0;
    float slope_x = 0, slope_z = 0;
    Twist velocity, acceleration;                       ///< The angular parts are those of the surface's tilt.
    float amplitude_squared = 0, steepness_squared = 0; ///< Summed over all waves, as they are at the probe's depth.

    /// A step's new velocity belongs to its middle.
    Twist mid_step(float dt) const { return velocity + acceleration * (dt / 2); }
};

/// Of up to `lane_count` probes, which cost about as much as one.
void find_flows(std::span<const Probe> probes, const Surroundings& surroundings, std::span<Flow> flows);

inline Flow flow_at(const Probe& probe, const Surroundings& surroundings) {
    Flow flow;
    find_flows({&probe, 1}, surroundings, {&flow, 1});
    return flow;
}

} // namespace crumple::vessel
