#pragma once

#include "core/vector.hpp"

namespace crumple {

struct MassProperties {
    float mass = 0;
    Vec3 center;  ///< In the body's frame.
    Mat3 inertia; ///< Along the body's axes, about `center`.
    bool operator==(const MassProperties&) const = default;
};

MassProperties solid_box(float mass, Vec3 half_extents);

/// The mass properties in the parent frame of a body that is placed at `pose`.
MassProperties placed(const MassProperties& body, const Pose& pose);

/// The same distribution, scaled to `mass`.
MassProperties with_mass(const MassProperties& body, float mass);

/// Two bodies fixed to each other.
MassProperties combined(const MassProperties& a, const MassProperties& b);

} // namespace crumple
