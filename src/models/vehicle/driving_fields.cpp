// The tables of inputs and telemetry.
#include "models/vehicle/fields.hpp"
#include "models/vehicle/rules.hpp"

namespace crumple {

const Type& describe(Tag<VehicleInput>) {
    using T = VehicleInput;
    static const Type type = record<T>(
        "VehicleInput", field<&T::throttle>("throttle", "", {-1, 1}, "Negative reverses, after braking to a stop."),
        field<&T::brake>("brake", "", fraction, "The brake pedal."),
        field<&T::steer>("steer", "", {-1, 1}, "Positive turns right."),
        field<&T::handbrake>("handbrake", "", fraction, "The handbrake."),
        field<&T::clutch>("clutch", "", fraction, "The clutch pedal, when engine.auto_clutch is false. 1 is open."),
        field<&T::shift>("shift", "", {-1, 1}, "One gear up or down. It acts once."),
        field<&T::gear>("gear", "", {-1, vehicle::max_gears}, "Selects a gear, once: -1 is reverse and 0 is neutral."),
        field<&T::analog>("analog", "True for a stick and triggers, which are followed directly. Keys are ramped."));
    return type;
}

const Type& describe(Tag<WheelTelemetry>) {
    using T = WheelTelemetry;
    static const Type type = record<T>(
        "WheelTelemetry", field<&T::in_contact>("in_contact", "Whether the wheel reaches the ground."),
        field<&T::load>("load", "N", unbounded, "The ground's force along its normal."),
        field<&T::slip_ratio>("slip_ratio", "Positive when the wheel spins, and -1 when it is locked."),
        field<&T::slip_angle>("slip_angle", "rad", unbounded,
                              "Positive when the tyre slides to its left, as in a right turn."),
        field<&T::skid>("skid", "From 0 up to the peak of grip, to 1 in a full slide."),
        field<&T::surface>("surface", "What it rolls on."),
        field<&T::compression>("compression", "m", unbounded, "From the rest length. Negative in droop."),
        field<&T::suspension_velocity>("suspension_velocity", "m/s", unbounded, "Positive while compressing."),
        field<&T::rpm>("rpm", "rpm", unbounded, "Positive rolling forwards."),
        field<&T::steer_angle>("steer_angle", "rad", unbounded, "Positive to the right."),
        field<&T::spin_angle>("spin_angle", "rad", unbounded,
                              "How far the wheel has turned about its axle, within one turn."),
        field<&T::radius>("radius", "m", unbounded, "Rolling radius."),
        field<&T::position>("position", "m", unbounded,
                            "The centre in the world, on the pose that the step ended with."),
        field<&T::local_center>("local_center", "m", unbounded, "The centre in the chassis frame."),
        field<&T::contact_point>("contact_point", "m", unbounded, "Where the step found the ground."),
        field<&T::contact_normal>("contact_normal", "The ground's normal there."),
        field<&T::longitudinal_force>("longitudinal_force", "N", unbounded, "Positive forwards."),
        field<&T::lateral_force>("lateral_force", "N", unbounded, "Positive to the right."),
        field<&T::aligning_moment>("aligning_moment", "N m", unbounded,
                                   "Of the ground on the tyre. Positive turns it to the right."),
        field<&T::lean>("lean", "rad", unbounded, "Against the chassis. Positive with its top to the right."),
        field<&T::tire_deflection>("tire_deflection", "m", unbounded, "How far the load flattens the tyre."),
        field<&T::ground>("ground", "The body that it stands on. None in the air, or on a host's ground."));
    return type;
}

const Type& describe(Tag<Telemetry>) {
    using T = Telemetry;
    static const Type type = record<T>(
        "Telemetry", field<&T::position>("position", "m", unbounded, "Of the chassis origin."),
        field<&T::heading>("heading", "rad", unbounded, "About +Y, from +Z towards +X."),
        field<&T::speed>("speed", "m/s", unbounded, "Of the centre of mass."),
        field<&T::forward_speed>("forward_speed", "m/s", unbounded, "Along the chassis."),
        field<&T::speed_kmh>("speed_kmh", "km/h", unbounded, "The speed again."),
        field<&T::rpm>("rpm", "rpm", unbounded, "Of the engine."),
        field<&T::rpm_norm>("rpm_norm", "From 0 at idle to 1 at the red line."),
        field<&T::gear>("gear", "-1 is reverse and 0 is neutral."),
        field<&T::gear_count>("gear_count", "Forward gears."),
        field<&T::clutch>("clutch", "How far the clutch is engaged: 0 is open."),
        field<&T::throttle>("throttle", "As the engine gets it."), field<&T::brake>("brake", "As the brakes get it."),
        field<&T::steer>("steer", "The share of the lock, after shaping."),
        field<&T::steer_angle>("steer_angle", "rad", unbounded, "Positive to the right."),
        field<&T::steering_torque>("steering_torque", "N m", unbounded,
                                   "Of the road on the steering wheel, for force feedback. Positive turns it right."),
        field<&T::handbrake>("handbrake", "The handbrake."),
        field<&T::engine_torque>("engine_torque", "N m", unbounded, "Negative while the engine brakes."),
        field<&T::engine_energy>("engine_energy", "J", unbounded,
                                 "The work that the engine has done, less what regeneration took back."),
        field<&T::shifting>("shifting", "Whether a gear change is under way."),
        field<&T::rev_limiter>("rev_limiter", "Whether the limiter is cutting."),
        field<&T::abs_active>("abs_active", "Whether ABS is holding a brake back."),
        field<&T::tcs_active>("tcs_active", "Whether traction control is cutting torque."),
        field<&T::airborne>("airborne", "Whether no wheel reaches the ground."),
        field<&T::skid>("skid", "The greatest of the wheels'."),
        field<&T::skid_mean>("skid_mean", "The mean of the wheels'."),
        field<&T::surface>("surface", "Under the most loaded wheel."),
        field<&T::drift_angle>("drift_angle", "rad", unbounded,
                               "Between the chassis and its path, up to a right angle. Positive sliding left."),
        field<&T::longitudinal_g>("longitudinal_g", "g", unbounded,
                                  "The acceleration along the chassis, apart from collisions."),
        field<&T::lateral_g>("lateral_g", "g", unbounded, "The same across it. Positive to the right."),
        field<&T::yaw_rate>("yaw_rate", "rad/s", unbounded, "Positive turning right."),
        field<&T::power_scale>(
            "power_scale", "The share of its power that damage has left the engine. Zero while water has stalled it."),
        field<&T::wheels>("wheels", "Axle by axle, left before right."));
    return type;
}

} // namespace crumple
