// What goes into a vehicle and what comes out of it, each step. A turn to the right is positive. docs/commands.md gives
// each field's unit and range.
#pragma once

#include <crumple/body.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// Held until it is set again, apart from `shift` and `gear`, which act once.
struct VehicleInput {
    float throttle = 0; ///< Negative reverses, after braking to a stop.
    float brake = 0;
    float steer = 0;
    float handbrake = 0;
    float clutch = 0;
    std::int32_t shift = 0;           ///< +1 or −1.
    std::optional<std::int32_t> gear; ///< −1 is reverse and 0 is neutral.
    bool analog = false;              ///< A stick and triggers are followed directly; keys are ramped.
};

struct WheelTelemetry {
    bool in_contact = false;
    float load = 0;
    float slip_ratio = 0;
    float slip_angle = 0;
    float skid = 0;
    Surface surface = Surface::asphalt;
    float compression = 0;
    float suspension_velocity = 0;
    float rpm = 0;
    float steer_angle = 0;
    float spin_angle = 0;
    float radius = 0;
    Vec3 position;     ///< Of the centre, on the pose that the step ended with.
    Vec3 local_center; ///< The same, in the chassis frame.
    Vec3 contact_point;
    Vec3 contact_normal;
    float longitudinal_force = 0;
    float lateral_force = 0;
    float aligning_moment = 0;
};

struct Telemetry {
    Vec3 position;
    float heading = 0;
    float speed = 0;
    float forward_speed = 0;
    float speed_kmh = 0;
    float rpm = 0;
    float rpm_norm = 0;
    std::int32_t gear = 0;
    std::int32_t gear_count = 0;
    float clutch = 0;
    float throttle = 0;
    float brake = 0;
    float steer = 0;
    float steer_angle = 0;
    float steering_torque = 0;
    float handbrake = 0;
    float engine_torque = 0;
    float engine_energy = 0;
    bool shifting = false;
    bool rev_limiter = false;
    bool abs_active = false;
    bool tcs_active = false;
    bool airborne = false;
    float skid = 0;
    float skid_mean = 0;
    Surface surface = Surface::asphalt;
    float drift_angle = 0;
    float longitudinal_g = 0;
    float lateral_g = 0;
    float yaw_rate = 0;
    float power_scale = 1;
    std::vector<WheelTelemetry> wheels; ///< Axle by axle, left before right.
};

} // namespace crumple
