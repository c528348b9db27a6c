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

/// The same matter, in the frame where its own frame has `pose`.
MassProperties placed(const MassProperties& body, const Pose& pose);

/// The same shape, denser or lighter.
MassProperties with_mass(const MassProperties& body, float mass);

/// Two bodies fixed to each other.
MassProperties combined(const MassProperties& a, const MassProperties& b);

} // namespace crumple
