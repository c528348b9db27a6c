// A driver for a vehicle. docs/components.md gives each field's unit and range, and docs/maneuvers.md how it drives.
#pragma once

#include <crumple/math.hpp>

#include <vector>

namespace crumple {

/// Works the throttle, the brake and the steering of the entity's vehicle, to follow a path and slow for its corners.
struct PathDriver {
    std::vector<Vec3> points; ///< In the world, in the order to drive them. Their heights are ignored.
    float speed = 14;
    bool loop = false; ///< Otherwise it stops at the last point, with a `path_finished` event.
    float lateral_acceleration = 4;
    float acceleration = 3;
    float braking = 4;
    float corner_cut = 2; ///< How far inside a corner's point it may pass.
};

} // namespace crumple
