// Following and passing: where across the road to drive, and how fast, among other bodies.
#pragma once

#include "core/state_fields.hpp"
#include "models/driver/car.hpp"
#include "models/driver/corridor.hpp"

#include <span>

namespace crumple::driver {

inline constexpr float no_limit = 1000;    // m/s
inline constexpr float queueing_speed = 3; // m/s. of a queue that creeps
inline constexpr float changing_speed = 2; // m/s across the road
inline constexpr float room_to_steer = 7;  // m that it stays from a fixed body on its path

/// A box that moves, in the world.
struct Obstacle {
    Vec3 center, velocity;
    Mat3 half_axes;
    bool is_waiting = false; ///< It has a driver who is held up in turn, or is moving off.
    float signal = 0;        ///< As in its driver's Lane.
};

/// How far the car's centre may be from the middle of its corridor, in m. `right` is negative.
struct Room {
    float right = 0, left = 0;

    static Type table();
};

/// What a driver has decided at its last look.
struct Lane {
    float offset = 0;             ///< m to the left of the path.
    float speed_limit = no_limit; ///< m/s, from which it can stop behind what is in its way.
    bool is_boxed_in = false;     ///< Something is close behind it.
    bool is_in_queue = false;     ///< What limits its speed is waiting too.
    float signal = 0;             ///< m to the left by which it would pull out, if others let it.
    float wall = no_limit;        ///< m to a fixed body, if that is what limits its speed.
    bool is_dodging = false;      ///< A fixed body keeps it off the line that it would take.

    static Type table();
};

/// What it would do on an empty road.
struct Wish {
    float offset = 0, speed = 0;
    float braking = 0; ///< m/s² that it plans with.
};

/// A driver's room to pass, less the inside of a bend that is nearly as tight as the car can turn.
Room room_in_bends(const PathDriver& path, const Route& route, double progress, Bookmark near, float speed,
                   float tightest);

/// m. How far ahead a driver has to look to stop in time.
float sight(float braking, float speed);

Lane choose_lane(const Lane& before, const Wish& wish, const PathDriver& path, const Car& car, const Motion& motion,
                 const Corridor& corridor, Room room, std::span<const Obstacle> obstacles);

} // namespace crumple::driver
