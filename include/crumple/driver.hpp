// A driver for a vehicle. docs/components.md gives each field's unit and range, and docs/drivers.md how it drives.
#pragma once

#include <crumple/entity.hpp>
#include <crumple/math.hpp>

#include <vector>

namespace crumple {

/// Works the throttle, the brake and the steering of the entity's vehicle, to follow a path or to chase a target.
struct PathDriver {
    std::vector<Vec3> points; ///< The path in the world, in m, in driving order. Heights are ignored.
    float speed = 14;         ///< Cruising speed in m/s. At zero it stops and waits.
    /// Whether it starts again after the last point. Otherwise it stops there, with a `path_finished` event.
    bool loop = false;
    float lateral_acceleration = 4; ///< Sets its speed in corners, in m/s². It uses less on a slippery road.
    float acceleration = 3;         ///< How fast it gathers speed, in m/s².
    float braking = 4;              ///< How hard it plans to brake, in m/s².
    float corner_cut = 2;           ///< How far inside a corner's point it may pass, in m.
    /// Whether it looks out for other bodies and for a slippery road, and backs out when it is stuck.
    bool avoid = true;
    float passing_room = 4.5f; ///< How far to either side of the path it may go to pass, in m. At zero it only follows.
    Entity target;             ///< It drives into this entity for as long as that exists, and needs no `points`.
};

} // namespace crumple
