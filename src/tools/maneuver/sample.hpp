// What the instruments record. To the right is positive, as in a vehicle's telemetry.
#pragma once

#include "core/vector.hpp"

#include <array>
#include <string_view>

namespace crumple::maneuver {

/// km/h in one m/s.
inline constexpr float kmh = 3.6f;

/// In SI units, at the centre of mass. Accelerations are horizontal, along and across the velocity.
struct Sample {
    float time = 0, distance = 0;
    float forward = 0, sideways = 0, heading = 0; ///< On the ground, from where it started.
    float speed = 0, acceleration = 0, lateral_acceleration = 0;
    float yaw_rate = 0;
    float sideslip = 0; ///< The angle from its heading to its velocity.
    float roll = 0;     ///< Out of a right turn.
    float pitch = 0;    ///< Nose down, from how it stands.
    float steer_angle = 0, throttle = 0, brake = 0, gear = 0, rpm = 0;
};

/// A member of Sample, as people read it.
struct Channel {
    float Sample::* member;
    std::string_view column, quantity, unit;
    float scale = 1;
    float min_axis_span = 0; ///< Of a plot's axis.

    float of(const Sample& sample) const { return sample.*member * scale; }
};

inline constexpr std::array<Channel, sizeof(Sample) / sizeof(float)> channels{{
    {&Sample::time, "t_s", "Time", "s"},
    {&Sample::distance, "distance_m", "Distance", "m"},
    {&Sample::forward, "forward_m", "Along the course", "m"},
    {&Sample::sideways, "right_m", "To the right", "m"},
    {&Sample::heading, "heading_deg", "Heading", "°", degrees(1)},
    {&Sample::speed, "speed_kmh", "Speed", "km/h", kmh, 2},
    {&Sample::acceleration, "accel_g", "Acceleration", "g", 1 / standard_gravity},
    {&Sample::lateral_acceleration, "lateral_g", "Lateral acceleration", "g", 1 / standard_gravity},
    {&Sample::yaw_rate, "yaw_rate_deg_s", "Yaw rate", "°/s", degrees(1)},
    {&Sample::sideslip, "sideslip_deg", "Sideslip", "°", degrees(1), 0.1f},
    {&Sample::roll, "roll_deg", "Roll", "°", degrees(1), 0.1f},
    {&Sample::pitch, "pitch_deg", "Pitch, nose down", "°", degrees(1), 0.1f},
    {&Sample::steer_angle, "steer_deg", "Steering angle at the wheels", "°", degrees(1), 0.2f},
    {&Sample::throttle, "throttle", "Throttle", ""},
    {&Sample::brake, "brake", "Brake", ""},
    {&Sample::gear, "gear", "Gear", ""},
    {&Sample::rpm, "engine_rpm", "Engine speed", "rpm"},
}};

} // namespace crumple::maneuver
