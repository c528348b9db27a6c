// What a wheeled vehicle is. docs/components.md gives each field's unit and range, and docs/driving.md the model.
//
// Positions are in the chassis frame: +Z forward, +Y up, +X to the left. The defaults make the sedan.
#pragma once

#include <crumple/body.hpp>
#include <crumple/export.hpp>
#include <crumple/math.hpp>

#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// force / (friction × load) = d sin(c atan(b x − e (b x − atan(b x)))), for a slip ratio or slip angle x.
struct PacejkaCurve {
    float b = 10, c = 1.5f, d = 1, e = 0;
};

/// Grip that rises to an extremum, falls to an asymptote and stays there, and is level at both.
struct GripCurve {
    float extremum_slip = 0.135f, extremum_value = 1;
    float asymptote_slip = 0.6f, asymptote_value = 0.7f;
};

enum class TireModel { pacejka, grip_curve };

struct TireDesc {
    TireModel model = TireModel::pacejka;
    PacejkaCurve longitudinal{11.09f, 1.6f, 1, 0};
    PacejkaCurve lateral{13.86f, 1.5f, 1, 0};
    GripCurve longitudinal_grip;
    GripCurve lateral_grip{0.125f, 1, 0.6f, 0.77f};
    std::string file; ///< A tyre property file, which takes the place of the curves and the load sensitivity.
    std::optional<float> pressure;
    float load_sensitivity = 0.08f;
    float relaxation_length = 0.3f;
    float rolling_resistance = 0.012f;
    float pneumatic_trail = 0.02f;
};

enum class DifferentialKind { open, limited_slip, locked };

struct Differential {
    DifferentialKind kind = DifferentialKind::open;
    float preload = 120;
    float power_lock = 0.45f;
    float coast_lock = 0.25f;
};

/// Two wheels, or one when `track` is zero. What it leaves unset comes from the vehicle.
struct AxleDesc {
    float position = 0;     ///< Along Z.
    float height = -0.164f; ///< Of the anchors, from which the wheels hang.
    float track = 1.56f;
    float steer = 0; ///< Its share of the steering angle. Negative steers against the front.
    bool driven = false;
    bool handbrake = false;
    float grip = 1;
    float camber = 0;
    std::optional<float> wheel_radius, wheel_width, wheel_inertia;
    std::optional<float> suspension_rest, suspension_travel, spring_stiffness, damper, anti_roll;
    std::optional<float> brake_torque;
    std::optional<TireDesc> tires;
    std::optional<Differential> differential;
};

enum class EngineKind { combustion, electric };

struct EngineDesc {
    EngineKind kind = EngineKind::combustion;
    std::vector<Vec2> torque_curve; ///< Pairs of rpm and N m. When empty, the next four fields give the curve.
    float peak_torque = 250;
    float idle_rpm = 850;
    float peak_rpm = 4400;
    float redline_rpm = 6500;
    float inertia = 0.18f;
    float engine_brake = 55;
    float regeneration = 0;
    bool auto_clutch = true;
    float clutch_capacity = 1.6f;
};

/// A gear, given by the revs and the road speeds at its two ends.
struct GearRange {
    Vec2 rpm;
    Vec2 speed;
};

struct GearboxDesc {
    bool automatic = true;
    std::vector<float> ratios{3.3f, 2.05f, 1.45f, 1.1f, 0.87f};
    std::vector<GearRange> ranges; ///< Takes the place of `ratios`.
    float reverse_ratio = 3.2f;
    float final_drive = 3.7f;
    float efficiency = 0.9f;
    float shift_time = 0.25f;
};

struct AidsDesc {
    bool abs = true;
    bool tcs = true;
    bool auto_hold = true;
    bool reverse_on_brake = false;
    float drift_assist = 0;
    float throttle_rise = 5, throttle_fall = 8;
    float brake_rise = 8, brake_fall = 10;
    float steer_rate = 2.5f, steer_return_rate = 4, steer_rate_analog = 15;
    float steer_rate_speed_falloff = 0.03f;
};

/// How the wheels look for the ground.
enum class WheelShape { ray, cylinder };

struct VehicleDesc {
    float mass = 1200;
    Vec3 chassis_half_extents{0.88f, 0.35f, 2.1f};
    float com_drop = 0.25f;
    std::optional<Vec3> center_of_mass;
    std::optional<Vec3> inertia;
    std::optional<Shape> chassis_shape; ///< Collides in place of the box, which still gives the inertia.
    float chassis_friction = 0.4f;
    std::vector<ExtraCollider> extra_colliders;

    std::vector<AxleDesc> axles{{.position = 1.3f, .steer = 1},
                                {.position = -1.3f, .driven = true, .handbrake = true, .grip = 1.06f}};
    WheelShape wheel_shape = WheelShape::ray;
    float wheel_radius = 0.32f;
    float wheel_width = 0.22f;
    float wheel_inertia = 1.1f;

    float suspension_rest = 0.4f;
    float suspension_travel = 0.25f;
    std::optional<float> suspension_droop;
    float spring_stiffness = 35000;
    float damper = 3600;
    float damper_bump = 0.75f;
    float damper_rebound = 1.3f;
    float bump_stop_stiffness = 400000;
    float anti_roll = 9000;
    float anti_roll_bias = 0.6f;

    float tire_friction = 1;
    TireDesc tires;

    EngineDesc engine;
    GearboxDesc gearbox;
    Differential differential;
    Differential center_differential;
    float center_split = 0.6f;

    float brake_torque = 7500;
    float brake_bias = 0.66f;
    float handbrake_torque = 4000;
    float handbrake_grip = 0.6f;

    float steer_lock = 0.55f;
    float steer_lock_at_speed = 0.195f;
    float steer_speed = 30;
    float ackermann = 1;
    float steering_ratio = 15;
    float caster_trail = 0.02f;

    AidsDesc aids;

    float drag = 0.4f;
    std::optional<float> drag_coefficient; ///< With `frontal_area`, takes the place of `drag`.
    float frontal_area = 2.2f;
    float downforce = 0;
    float downforce_front = 0.45f;
};

enum class VehiclePreset { sedan, sport, rally, hatchback, electric, truck, semi_trailer };

CRUMPLE_API VehicleDesc vehicle_preset(VehiclePreset preset);

} // namespace crumple
