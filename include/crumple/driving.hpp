// What goes into a vehicle and what comes out of it, each step. A turn to the right is positive. docs/commands.md gives
// each field's unit and range.
#pragma once

#include <crumple/body.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// The driver's controls. They are held until set again, apart from `shift` and `gear`, which act once.
struct VehicleInput {
    float throttle = 0;               ///< From -1 to 1. Negative reverses, after braking to a stop.
    float brake = 0;                  ///< Brake pedal, from 0 to 1.
    float steer = 0;                  ///< From -1 for full left to 1 for full right.
    float handbrake = 0;              ///< From 0 to 1.
    float clutch = 0;                 ///< Clutch pedal, from 0 to 1 for open. It acts when `auto_clutch` is off.
    std::int32_t shift = 0;           ///< +1 shifts up, and -1 shifts down.
    std::optional<std::int32_t> gear; ///< Selects a gear: -1 is reverse and 0 is neutral.
    bool analog = false;              ///< True for a stick and triggers, which are followed directly. Keys are ramped.
};

/// One wheel after the last step.
struct WheelTelemetry {
    bool in_contact = false;            ///< Whether it reaches the ground.
    float load = 0;                     ///< The ground's force along its normal, in N.
    float slip_ratio = 0;               ///< Positive when the wheel spins, and -1 when it is locked.
    float slip_angle = 0;               ///< In rad. Positive when the tyre slides to its left, as in a right turn.
    float skid = 0;                     ///< From 0 up to the peak of grip, to 1 in a full slide.
    Surface surface = Surface::asphalt; ///< What it rolls on.
    float compression = 0;              ///< Suspension compression from its rest length, in m. Negative in droop.
    float suspension_velocity = 0;      ///< In m/s. Positive while compressing.
    float rpm = 0;                      ///< Rotation speed in rpm. Positive rolling forwards.
    float steer_angle = 0;              ///< In rad. Positive to the right.
    float spin_angle = 0;               ///< Rotation about its axle, in rad, within one turn.
    float radius = 0;                   ///< Rolling radius in m.
    Vec3 position;                      ///< The centre in the world at the end of the step, in m.
    Vec3 local_center;                  ///< The centre in the chassis frame, in m.
    Vec3 contact_point;                 ///< Where the step found the ground, in m.
    Vec3 contact_normal;                ///< The ground's normal there.
    float longitudinal_force = 0;       ///< Tyre force in N. Positive forwards.
    float lateral_force = 0;            ///< Tyre force in N. Positive to the right.
    float aligning_moment = 0;          ///< The ground's moment on the tyre, in N m. Positive to the right.
    float lean = 0;                     ///< Against the chassis, in rad. Positive with its top to the right.
    float tire_deflection = 0;          ///< How far the load flattens the tyre, in m.
    Entity ground;                      ///< The body that it stands on. None in the air, or on a host's ground.
};

/// A vehicle after the last step.
struct Telemetry {
    Vec3 position;                      ///< The chassis origin in the world, in m.
    float heading = 0;                  ///< In rad about +Y, from +Z towards +X.
    float speed = 0;                    ///< Speed of the centre of mass, in m/s.
    float forward_speed = 0;            ///< Speed along the chassis, in m/s.
    float speed_kmh = 0;                ///< `speed` in km/h.
    float rpm = 0;                      ///< Engine speed in rpm.
    float rpm_norm = 0;                 ///< Engine speed, from 0 at idle to 1 at the red line.
    std::int32_t gear = 0;              ///< -1 is reverse and 0 is neutral.
    std::int32_t gear_count = 0;        ///< Number of forward gears.
    float clutch = 0;                   ///< Clutch engagement, from 0 for open to 1.
    float throttle = 0;                 ///< As the engine gets it, from 0 to 1.
    float brake = 0;                    ///< As the brakes get it, from 0 to 1.
    float steer = 0;                    ///< Fraction of the steering lock, after input shaping.
    float steer_angle = 0;              ///< In rad. Positive to the right.
    float steering_torque = 0;          ///< Force feedback at the steering wheel, in N m. Positive turns it right.
    float handbrake = 0;                ///< From 0 to 1.
    float engine_torque = 0;            ///< In N m. Negative while the engine brakes.
    float engine_energy = 0;            ///< Work that the engine has done, less regeneration, in J.
    bool shifting = false;              ///< Whether a gear change is under way.
    bool rev_limiter = false;           ///< Whether the rev limiter is cutting in.
    bool abs_active = false;            ///< Whether ABS is holding a brake back.
    bool tcs_active = false;            ///< Whether traction control is cutting torque.
    bool airborne = false;              ///< Whether no wheel reaches the ground.
    float skid = 0;                     ///< The greatest `skid` of the wheels.
    float skid_mean = 0;                ///< The mean `skid` of the wheels.
    Surface surface = Surface::asphalt; ///< The surface under the most loaded wheel.
    float drift_angle = 0;              ///< Angle between the chassis and its path, in rad. Positive sliding left.
    float longitudinal_g = 0;           ///< Acceleration along the chassis, without collisions, in g.
    float lateral_g = 0;                ///< Acceleration to the right, without collisions, in g.
    float yaw_rate = 0;                 ///< In rad/s. Positive turning right.
    float power_scale = 1;              ///< Fraction of its power that damage has left the engine.
    std::vector<WheelTelemetry> wheels; ///< Axle by axle, left before right.
};

} // namespace crumple
