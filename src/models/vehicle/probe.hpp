// Where a wheel or a chassis meets one triangle.
#pragma once

#include "core/vector.hpp"

#include <array>
#include <optional>

namespace crumple::vehicle {

/// The chassis' origin and axes in the world.
struct Frame {
    Vec3 origin;
    Mat3 axes;
};

/// A wheel, as it is lowered from its anchor.
struct Probe {
    Vec3 anchor; ///< In the chassis frame.
    float reach; ///< The furthest that its centre goes.
    float radius;
    float half_width; ///< Zero for a ray.
    Vec3 axle;        ///< In the chassis frame, pointing left.
    Vec2 footprint;   ///< Half its size along the chassis' X and Z.
};

using Corners = std::array<Vec3, 3>;

struct ProbeHit {
    float length; ///< From the anchor to the wheel's centre.
    Vec3 normal;  ///< In the world.
};

/// Ground that is steeper than this against the chassis carries no wheel.
inline constexpr float least_upright = 0.05f;

/// For a triangle that the ray is known to pass through. Its plane is taken in the world, where a level floor of any
/// size is exact.
inline std::optional<ProbeHit> lower_ray(const Frame& frame, const Probe& probe, Vec3 corner, Vec3 normal) {
    const float upright = dot(normal, frame.axes.y);
    const float height = dot(frame.origin - corner + frame.axes * probe.anchor, normal);
    if (upright < least_upright || height < 0 || height > (probe.reach + probe.radius) * upright) {
        return {};
    }
    return ProbeHit{height / upright - probe.radius, normal};
}

/// It may give up on a touch that would be longer than `best`.
std::optional<ProbeHit> lower_cylinder(const Frame& frame, const Probe& probe, const Corners& corners,
                                       const Vec3& world_normal, float best);

/// Whether a triangle reaches into a box of the chassis frame.
bool intersects(const Frame& frame, const Bounds& box, const Corners& triangle);

} // namespace crumple::vehicle
