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
    float b = 10, c = 1.5f, d = 1, e = 0; ///< The stiffness, shape, peak and curvature factors.
};

/// Grip that rises to an extremum, falls to an asymptote and stays there, and is level at both.
struct GripCurve {
    float extremum_slip = 0.135f; ///< Slip ratio, or slip angle in rad, of the greatest grip.
    float extremum_value = 1;     ///< That grip, as a multiple of friction times load.
    float asymptote_slip = 0.6f;  ///< Slip from which grip stays constant.
    float asymptote_value = 0.7f; ///< That constant grip.
};

/// Which pair of a TireDesc's curves applies.
enum class TireModel { pacejka, grip_curve };

/// How a tyre turns slip into force.
struct TireDesc {
    TireModel model = TireModel::pacejka;           ///< Which pair of curves applies.
    PacejkaCurve longitudinal{11.09f, 1.6f, 1, 0};  ///< Pacejka curve over the slip ratio.
    PacejkaCurve lateral{13.86f, 1.5f, 1, 0};       ///< Pacejka curve over the slip angle.
    GripCurve longitudinal_grip;                    ///< Grip curve over the slip ratio.
    GripCurve lateral_grip{0.125f, 1, 0.6f, 0.77f}; ///< Grip curve over the slip angle.
    std::string file; ///< A .tir file, in place of the curves, the load sensitivity and the pneumatic trail.
    std::optional<float> pressure;     ///< Inflation pressure for a tyre file, in Pa. If unset, the file's own.
    float load_sensitivity = 0.08f;    ///< Fraction of the grip per newton that is lost at twice the static load.
    float relaxation_length = 0.3f;    ///< How far the tyre rolls while its force builds up, in m.
    float rolling_resistance = 0.012f; ///< Resisting force over load, on asphalt.
    float pneumatic_trail = 0.02f;     ///< How far behind the wheel's centre a small side force acts, in m.
    float camber_stiffness = 1;        ///< Side force over load, for each radian of lean. A tyre file has its own.
    std::optional<float> stiffness; ///< Vertical rate of one tyre, in N/m. If unset, it is fitted to load and spring.
};

/// How far a differential lets its two sides turn at different speeds.
enum class DifferentialKind { open, limited_slip, locked };

/// Splits torque between two wheels, or two axles.
struct Differential {
    DifferentialKind kind = DifferentialKind::open; ///< The other fields apply to `limited_slip`.
    float preload = 120;                            ///< Difference in torque that it holds with no drive, in N m.
    float power_lock = 0.45f;                       ///< What it holds beyond that, as a fraction of the driving torque.
    float coast_lock = 0.25f;                       ///< The same under engine braking.
};

/// A kind of linkage. Each brings typical values for what a SuspensionDesc leaves unset. A slider's are all zero.
enum class SuspensionKind { slider, strut, double_wishbone, twist_beam, solid_axle };

/// How an axle's linkage guides its wheels, around the ride height.
struct SuspensionDesc {
    SuspensionKind kind = SuspensionKind::slider; ///< Gives the fields that are unset.
    std::optional<float> roll_center;             ///< Height above the road, in m.
    std::optional<float> camber_gain;             ///< Change of camber with compression, in rad/m.
    std::optional<float> bump_steer;              ///< Toe-in with compression, in rad/m.
    std::optional<float> roll_steer;              ///< Steering into the turn, for each radian of body roll.
    std::optional<float> compliance_steer;        ///< Steering into the turn, in rad for each g of side force.
    std::optional<float> anti_dive;  ///< Fraction of its movement under braking that the linkage takes from the spring.
    std::optional<float> anti_squat; ///< The same under power.
    float motion_ratio = 1;          ///< Travel of the spring and damper over that of the wheel.
};

/// Two wheels, or one when `track` is zero. What it leaves unset comes from the vehicle.
struct AxleDesc {
    float position = 0;                     ///< Position along Z, in m.
    float height = -0.164f;                 ///< Height of the anchors from which the wheels hang, in m.
    float track = 1.56f;                    ///< Distance between the wheels' centres, in m.
    float steer = 0;                        ///< Its fraction of the steering angle. Negative steers against the front.
    bool driven = false;                    ///< Whether the engine drives it.
    bool handbrake = false;                 ///< Whether the handbrake holds it.
    float grip = 1;                         ///< Multiplies the friction of its tyres.
    float camber = 0;                       ///< In rad. Negative leans the tops inwards.
    std::optional<float> wheel_radius;      ///< Rolling radius in m.
    std::optional<float> wheel_width;       ///< Width in m.
    std::optional<float> wheel_inertia;     ///< Inertia of one wheel about its axle, in kg m².
    std::optional<float> suspension_rest;   ///< From the anchor to the wheel's centre with no load, in m.
    std::optional<float> suspension_travel; ///< Compression from rest to the bump stop, in m.
    std::optional<float> spring_stiffness;  ///< At each wheel, in N/m.
    std::optional<float> damper;            ///< At each wheel, in N s/m.
    std::optional<float> anti_roll;         ///< In N/m, in place of its share of the vehicle's.
    std::optional<float> brake_torque;      ///< For the whole axle, in N m, in place of its share of the vehicle's.
    std::optional<TireDesc> tires;          ///< The tyres of this axle.
    std::optional<Differential> differential; ///< The differential between its wheels.
    std::optional<float> wheel_mass;          ///< Unsprung mass at each wheel, in kg.
    SuspensionDesc suspension;                ///< Its linkage.
    bool dual = false;                        ///< Whether each side has two tyres, each of `wheel_width`.
};

/// An electric motor has no clutch and does not idle.
enum class EngineKind { combustion, electric };

/// An engine and its clutch.
struct EngineDesc {
    EngineKind kind = EngineKind::combustion; ///< Combustion or electric.
    std::vector<Vec2> torque_curve; ///< Pairs of rpm and N m. When empty, the next four fields give the curve.
    float peak_torque = 250;        ///< Greatest torque, in N m.
    float idle_rpm = 850;           ///< What the idle governor holds, in rpm.
    float peak_rpm = 4400;          ///< Where torque peaks, or an electric motor reaches constant power, in rpm.
    float redline_rpm = 6500;       ///< Where the rev limiter cuts in, in rpm.
    float inertia = 0.18f;          ///< Inertia of the crankshaft and flywheel, in kg m².
    float engine_brake = 55; ///< Drag at the red line with the throttle closed, in N m. It is proportional to the revs.
    float regeneration = 0;  ///< An electric motor's braking torque with the throttle closed, in N m.
    bool auto_clutch = true; ///< If false, the clutch input works the pedal.
    float clutch_capacity = 1.6f; ///< Torque at which the clutch slips, as a multiple of the peak torque.
};

/// A gear, given by the revs and the road speeds at its two ends.
struct GearRange {
    Vec2 rpm;   ///< Engine speeds at its two ends, in rpm.
    Vec2 speed; ///< Road speeds there, in m/s.
};

/// The gears.
struct GearboxDesc {
    bool automatic = true; ///< If false, only the shift and gear inputs change forward gears.
    std::vector<float> ratios{3.3f, 2.05f, 1.45f, 1.1f, 0.87f}; ///< Ratios of the forward gears, from first.
    std::vector<GearRange> ranges;                              ///< Takes the place of `ratios`.
    float reverse_ratio = 3.2f;                                 ///< Ratio of the reverse gear.
    float final_drive = 3.7f;                                   ///< Multiplies every ratio.
    float efficiency = 0.9f;  ///< Fraction of the engine's torque that reaches the wheels.
    float shift_time = 0.25f; ///< How long a gear change interrupts the drive, in s.
};

/// Driving aids and input shaping.
struct AidsDesc {
    bool abs = true;               ///< Anti-lock brakes.
    bool tcs = true;               ///< Traction control.
    bool auto_hold = true;         ///< An automatic that stands in gear brakes itself until it is asked to move.
    bool reverse_on_brake = false; ///< Holding the brake at a standstill reverses.
    float drift_assist = 0;        ///< How much it steers towards the direction of travel in a slide, from 0 to 1.
    float throttle_rise = 5, throttle_fall = 8; ///< How fast a key presses and releases the throttle, in 1/s.
    float brake_rise = 8, brake_fall = 10;      ///< How fast a key presses and releases the brake, in 1/s.
    float steer_rate = 2.5f;                    ///< How fast a key steers, in locks per second.
    float steer_return_rate = 4;                ///< How fast the steering then centres, in locks per second.
    float steer_rate_analog = 15;               ///< How fast it follows a stick, in locks per second.
    float steer_rate_speed_falloff = 0.03f;     ///< In s/m. Steering rates are divided by 1 + this × speed.
};

/// A fork that is free to turn, as on a motorcycle. It carries the first axle, which has one wheel.
struct SteeringHeadDesc {
    float rake = 0.44f;        ///< How far the steering axis leans back from the vertical, in rad.
    float trail = 0.1f;        ///< From where that axis meets the road back to the tyre's contact, in m.
    float mass = 28;           ///< Of all that turns, with the wheel, in kg. It is a part of the vehicle's mass.
    float mass_offset = 0.03f; ///< How far the centre of that mass is ahead of the axis, in m.
    float mass_height = 0.2f;  ///< How far it is up the axis from the hub, in m.
    float inertia = 0.5f;      ///< About a line through that centre and along the axis, in kg m².
    float damper = 5;          ///< In N m s/rad.
};

/// Steers a vehicle that has a steering head to the lean that `steer` asks for, and puts a foot down at rest.
struct RiderDesc {
    float max_lean = 0.7f; ///< The lean at full `steer`, in rad.
    float strength = 200;  ///< The most torque on the handlebars, in N m.
};

/// Tracks join all the wheels of each side, and steer by running at different speeds.
struct TrackDesc {
    float turn_speed = 2.5f;    ///< Difference between the two at full `steer` and a standstill, in m/s.
    float steer_torque = 30000; ///< The most difference in torque that the steering can make, in N m.
};

/// How the wheels find the ground. Rays are fastest, and become cylinders at the edges of fixed ground.
enum class WheelShape { ray, cylinder };

/// The description of a wheeled vehicle.
struct VehicleDesc {
    float mass = 1200;                             ///< Mass in kg, with the wheels and without detachable parts.
    Vec3 chassis_half_extents{0.88f, 0.35f, 2.1f}; ///< Half the size of the collision box, in m.
    float com_drop = 0.25f;                        ///< How far the middle of the box is below the origin, in m.
    std::optional<Vec3> center_of_mass;            ///< In m. If unset, the middle of the box.
    std::optional<Vec3> inertia;                   ///< Moments in pitch, yaw and roll, in kg m². If unset, the box's.
    std::optional<Shape> chassis_shape;            ///< Collides in place of the box, which still gives the inertia.
    float chassis_friction = 0.4f;                 ///< Coefficient of friction when the chassis scrapes.
    std::vector<ExtraCollider> extra_colliders;    ///< Further shapes on the chassis.

    /// The axles, from front to rear.
    std::vector<AxleDesc> axles{{.position = 1.3f, .steer = 1},
                                {.position = -1.3f, .driven = true, .handbrake = true, .grip = 1.06f}};
    WheelShape wheel_shape = WheelShape::ray; ///< How the wheels find the ground.
    float wheel_radius = 0.32f;               ///< Rolling radius in m.
    float wheel_width = 0.22f;                ///< Width of a tyre, in m.
    float wheel_inertia = 1.1f;               ///< Inertia of one wheel about its axle, in kg m².

    float suspension_rest = 0.4f;          ///< From the anchor to the wheel's centre with no load, in m.
    float suspension_travel = 0.25f;       ///< Compression from rest to the bump stop, in m.
    std::optional<float> suspension_droop; ///< Extension beyond rest, in m. If unset, the same as the travel.
    float spring_stiffness = 35000;        ///< At each wheel, in N/m.
    float damper = 3600;                   ///< At each wheel, in N s/m.
    float damper_bump = 0.75f;             ///< Multiplies the damper as it compresses.
    float damper_rebound = 1.3f;           ///< Multiplies the damper as it extends.
    float bump_stop_stiffness = 400000;    ///< Added beyond the travel, in N/m.
    float anti_roll = 9000;      ///< Force at each wheel for a difference in compression across its axle, in N/m.
    float anti_roll_bias = 0.6f; ///< The front's fraction of the anti-roll stiffness.

    float tire_friction = 1; ///< Multiplies the friction of the ground.
    TireDesc tires;          ///< The tyres of every axle that has none of its own.

    EngineDesc engine;                ///< The engine and the clutch.
    GearboxDesc gearbox;              ///< The gears.
    Differential differential;        ///< Between the wheels of each driven axle.
    Differential center_differential; ///< Between the front and the rear, when both are driven.
    float center_split = 0.6f;        ///< The rear's fraction of the torque, when both ends are driven.

    float brake_torque = 7500;     ///< For all wheels together at full pedal, in N m.
    float brake_bias = 0.66f;      ///< The front's fraction of the brake torque.
    float handbrake_torque = 4000; ///< For all handbrake wheels together, in N m.
    float handbrake_grip = 0.6f;   ///< Multiplies their side grip while the handbrake is pulled.

    float steer_lock = 0.55f;           ///< Greatest steering angle at a standstill, in rad.
    float steer_lock_at_speed = 0.195f; ///< Greatest steering angle at `steer_speed` and above, in rad.
    float steer_speed = 30;             ///< Speed at which the lock has finished narrowing, in m/s.
    float ackermann = 1;                ///< At 0 the wheels steer in parallel, and at 1 about one centre.
    float steering_ratio = 15;          ///< Steering wheel angle over road wheel angle, for the steering torque.
    float caster_trail = 0.02f;         ///< From the steering axis back to the contact, in m, for the steering torque.

    AidsDesc aids; ///< Driving aids and input shaping.

    float drag = 0.4f;                     ///< Air drag over speed squared, in N s²/m².
    std::optional<float> drag_coefficient; ///< With `frontal_area`, takes the place of `drag`.
    float frontal_area = 2.2f;             ///< In m², for `drag_coefficient`.
    float downforce = 0;                   ///< Downforce over forward speed squared, in N s²/m².
    float downforce_front = 0.45f;         ///< The first axle's fraction of the downforce. The last axle has the rest.

    std::optional<float> wheel_mass; ///< Unsprung mass at each wheel, in kg. If unset, 13% of `mass` in all.
    std::optional<SteeringHeadDesc> steering_head; ///< Makes the front wheel free to turn.
    std::optional<RiderDesc> rider;                ///< Works the steering head.
    std::optional<TrackDesc> tracks;               ///< Makes it a tracked vehicle.

    std::uint32_t layer = 0; ///< Collision layer of its chassis, its wheels and its structure, from 0 to 31.
    /// Mask with one bit for each layer. It meets a body, or stands on one, if each has the other's.
    std::uint32_t collides_with = 0xffffffff;
};

/// The built-in vehicles.
enum class VehiclePreset {
    sedan,
    sport,
    rally,
    hatchback,
    electric,
    truck,
    semi_trailer,
    drift,
    offroad,
    motorcycle,
    tank
};

/// The description of a built-in vehicle, to use or to change.
CRUMPLE_API VehicleDesc vehicle_preset(VehiclePreset preset);

} // namespace crumple
