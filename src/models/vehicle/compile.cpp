#include "models/vehicle/compile.hpp"

#include <algorithm>
#include <functional>

namespace crumple::vehicle {
namespace {

constexpr float air_density = 1.225f; // kg/m³, at sea level

float wheels_on(const AxleDesc& axle) { return axle.track > 0 ? 2 : 1; }

/// The front is the first axle, with any that steer the same way right behind it.
bool is_front(const VehicleDesc& desc, std::size_t axle) {
    return axle == 0 || (desc.axles[axle].steer > 0 && axle + 1 < desc.axles.size() && is_front(desc, axle - 1));
}

/// How many of the wheels that `counts` are at the same end as `axle`, and how many at the other.
template <class Counts>
std::pair<float, float> wheels_at_ends(const VehicleDesc& desc, std::size_t axle, Counts counts) {
    std::pair<float, float> wheels;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        (is_front(desc, i) == is_front(desc, axle) ? wheels.first : wheels.second) +=
            counts(desc.axles[i]) ? wheels_on(desc.axles[i]) : 0;
    }
    return wheels;
}

/// One wheel's share of something that is split between the ends, and then evenly among the wheels that `counts`.
template <class Counts> float wheel_share(const VehicleDesc& desc, std::size_t axle, float front_share, Counts counts) {
    if (!counts(desc.axles[axle])) {
        return 0;
    }
    const auto [here, there] = wheels_at_ends(desc, axle, counts);
    const float end_share = is_front(desc, axle) ? front_share : 1 - front_share;
    return (there > 0 ? end_share : 1) / here;
}

bool every_axle(const AxleDesc&) { return true; }

/// Where along the chassis the centre of a slow turn lies: level with the fixed axles, or between the steered ones.
float turning_line(const VehicleDesc& desc) {
    float sum = 0;
    float fixed = 0;
    for (const AxleDesc& axle : desc.axles) {
        sum += axle.steer == 0 ? axle.position : 0;
        fixed += flag(axle.steer == 0);
    }
    if (fixed > 0) {
        return sum / fixed;
    }
    const AxleDesc& first = desc.axles.front();
    const AxleDesc& last = desc.axles.back();
    // With every axle steered alike the vehicle crabs, and there is no centre.
    return first.steer == last.steer ? -1e9f
                                     : mix(first.position, last.position, first.steer / (first.steer - last.steer));
}

bool compile_lock(const Differential& differential, bool driven, LockConstants& lock, std::size_t lane) {
    constexpr float unbreakable = 1e9f; // N m
    const bool limited = driven && differential.kind == DifferentialKind::limited_slip;
    const bool locked = driven && differential.kind == DifferentialKind::locked;
    lock.preload[lane] = locked ? unbreakable : flag(limited) * differential.preload;
    lock.power_lock[lane] = flag(limited) * differential.power_lock;
    lock.coast_lock[lane] = flag(limited) * differential.coast_lock;
    return limited || locked;
}

void compile_suspension(const VehicleDesc& desc, std::size_t index, AxleConstants& out, std::size_t lane) {
    const AxleDesc& axle = desc.axles[index];
    const float damper = axle.damper.value_or(desc.damper);
    const float bar_share = desc.axles.size() == 1 ? 0.5f : desc.anti_roll_bias;
    out.position[lane] = axle.position;
    out.height[lane] = axle.height;
    out.half_track[lane] = axle.track / 2;
    out.rest[lane] = axle.suspension_rest.value_or(desc.suspension_rest);
    out.travel[lane] = axle.suspension_travel.value_or(desc.suspension_travel);
    out.droop[lane] = desc.suspension_droop.value_or(out.travel[lane]);
    out.spring[lane] = axle.spring_stiffness.value_or(desc.spring_stiffness);
    out.bump_damper[lane] = damper * desc.damper_bump;
    out.rebound_damper[lane] = damper * desc.damper_rebound;
    out.bump_stop[lane] = desc.bump_stop_stiffness;
    out.anti_roll[lane] =
        axle.anti_roll.value_or(desc.anti_roll * 2 * (is_front(desc, index) ? bar_share : 1 - bar_share));
}

void compile_wheels(const VehicleDesc& desc, std::size_t index, AxleConstants& out, std::size_t lane) {
    // The rear wheels keep more of their side grip under ABS, or hard braking would spin the vehicle.
    constexpr float front_abs_slip = 0.9f;
    constexpr float rear_abs_slip = 0.5f;
    const AxleDesc& axle = desc.axles[index];
    const float arm = axle.position - turning_line(desc);
    out.steer[lane] = axle.steer;
    out.ackermann[lane] = std::abs(arm) > 0.01f ? desc.ackermann / arm : 0;
    out.radius[lane] = axle.wheel_radius.value_or(desc.wheel_radius);
    out.half_width[lane] = axle.wheel_width.value_or(desc.wheel_width) / 2;
    out.inertia[lane] = axle.wheel_inertia.value_or(desc.wheel_inertia);

    const auto [held_here, held_there] = wheels_at_ends(desc, index, std::mem_fn(&AxleDesc::handbrake));
    out.brake_torque[lane] = axle.brake_torque
                                 ? *axle.brake_torque / wheels_on(axle)
                                 : desc.brake_torque * wheel_share(desc, index, desc.brake_bias, every_axle);
    out.handbrake_torque[lane] = axle.handbrake ? desc.handbrake_torque / (held_here + held_there) : 0;
    out.abs_slip[lane] = is_front(desc, index) ? front_abs_slip : rear_abs_slip;

    const auto [here, there] = wheels_at_ends(desc, index, every_axle);
    compile_tire(axle.tires.value_or(desc.tires), out.tire, lane);
    out.tire.friction[lane] = desc.tire_friction * axle.grip;
    out.tire.nominal_load[lane] = desc.mass * standard_gravity / (here + there);
}

void compile_driveline(const VehicleDesc& desc, Constants& constants, std::size_t lane) {
    const auto driven = std::mem_fn(&AxleDesc::driven);
    const auto [front, rear] = wheels_at_ends(desc, 0, driven);
    const bool both_ends = front > 0 && rear > 0 && desc.center_split > 0 && desc.center_split < 1;
    constants.has_center_lock |=
        compile_lock(desc.center_differential, both_ends, constants.car.engine.center_differential, lane);
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        const AxleDesc& axle = desc.axles[i];
        AxleConstants& out = constants.axles[i];
        out.drive_share[lane] = wheel_share(desc, i, 1 - desc.center_split, driven);
        out.center_share[lane] =
            flag(both_ends) * wheel_share(desc, i, 0.5f, driven) * (is_front(desc, i) ? 2.0f : -2.0f);
        const bool has_differential = out.drive_share[lane] > 0 && axle.track > 0;
        constants.has_axle_lock |=
            compile_lock(axle.differential.value_or(desc.differential), has_differential, out.differential, lane);
    }
}

void compile_controls(const VehicleDesc& desc, ControlConstants& out, std::size_t lane) {
    const AidsDesc& aids = desc.aids;
    out.abs[lane] = flag(aids.abs);
    out.tcs[lane] = flag(aids.tcs);
    out.auto_hold[lane] = flag(aids.auto_hold && desc.gearbox.automatic && is_powered(desc));
    out.reverse_on_brake[lane] = flag(aids.reverse_on_brake && is_powered(desc));
    out.drift_assist[lane] = aids.drift_assist;
    out.throttle_rise[lane] = aids.throttle_rise;
    out.throttle_fall[lane] = aids.throttle_fall;
    out.brake_rise[lane] = aids.brake_rise;
    out.brake_fall[lane] = aids.brake_fall;
    out.steer_rate[lane] = aids.steer_rate;
    out.steer_return_rate[lane] = aids.steer_return_rate;
    out.steer_rate_analog[lane] = aids.steer_rate_analog;
    out.steer_rate_falloff[lane] = aids.steer_rate_speed_falloff;
    out.steer_lock[lane] = desc.steer_lock;
    out.steer_lock_at_speed[lane] = desc.steer_lock_at_speed;
    out.steer_speed[lane] = desc.steer_speed;
    out.handbrake_grip[lane] = desc.handbrake_grip;
}

} // namespace

MassProperties mass_properties(const VehicleDesc& desc) {
    MassProperties mass = solid_box(desc.mass, desc.chassis_half_extents);
    mass.center = desc.center_of_mass.value_or(Vec3{0, -desc.com_drop, 0});
    mass.inertia = desc.inertia ? diagonal(*desc.inertia) : mass.inertia;
    return mass;
}

bool is_powered(const VehicleDesc& desc) { return std::ranges::any_of(desc.axles, &AxleDesc::driven); }

std::vector<Vec3> wheel_anchors(const VehicleDesc& desc) {
    std::vector<Vec3> anchors;
    for (const AxleDesc& axle : desc.axles) {
        anchors.push_back({axle.track / 2, axle.height, axle.position});
        if (axle.track > 0) {
            anchors.push_back({-axle.track / 2, axle.height, axle.position});
        }
    }
    return anchors;
}

Bounds wheel_bounds(const VehicleDesc& desc) {
    Bounds bounds;
    for (const AxleDesc& axle : desc.axles) {
        const float radius = axle.wheel_radius.value_or(desc.wheel_radius);
        const float droop = desc.suspension_droop.value_or(axle.suspension_travel.value_or(desc.suspension_travel));
        const float reach = axle.suspension_rest.value_or(desc.suspension_rest) + droop + radius;
        const float girth =
            flag(desc.wheel_shape == WheelShape::cylinder) * (radius + axle.wheel_width.value_or(desc.wheel_width) / 2);
        bounds = merged(bounds, Vec3{axle.track / 2 + girth, axle.height, axle.position + girth});
        bounds = merged(bounds, Vec3{-axle.track / 2 - girth, axle.height - reach, axle.position - girth});
    }
    return bounds;
}

void compile(const VehicleDesc& desc, Constants& constants, std::size_t lane) {
    CarConstants& car = constants.car;
    for (std::size_t i = 0; i < desc.axles.size(); ++i) {
        compile_suspension(desc, i, constants.axles[i], lane);
        compile_wheels(desc, i, constants.axles[i], lane);
    }
    compile_engine(desc, constants, lane);
    compile_driveline(desc, constants, lane);
    compile_controls(desc, car.controls, lane);
    car.drag[lane] = desc.drag_coefficient ? air_density / 2 * *desc.drag_coefficient * desc.frontal_area : desc.drag;
    car.downforce[lane] = desc.downforce;
    car.pressure_center[lane] = mix(desc.axles.back().position, desc.axles.front().position, desc.downforce_front);
    car.cylinder_wheels[lane] = flag(desc.wheel_shape == WheelShape::cylinder);
    car.steering_ratio[lane] = desc.steering_ratio;
    car.caster_trail[lane] = desc.caster_trail;
}

void compile_mass(const MassProperties& mass, Constants& constants, std::size_t lane) {
    MassConstants& out = constants.car.mass;
    const Mat3 inverse_inertia = inverse(mass.inertia * (1 / mass.mass)) * (1 / mass.mass);
    out.inverse_mass[lane] = 1 / mass.mass;
    out.center.set(lane, mass.center);
    out.inverse_inertia[0].set(lane, inverse_inertia.x);
    out.inverse_inertia[1].set(lane, inverse_inertia.y);
    out.inverse_inertia[2].set(lane, inverse_inertia.z);

    float heave_and_pitch = 0;
    float roll = 0;
    for (const AxleConstants& axle : constants.axles) {
        heave_and_pitch += 2 * (1 / mass.mass + square(axle.position[lane] - mass.center.z) * inverse_inertia.x.x);
        roll += 2 * (square(axle.half_track[lane]) + square(mass.center.x)) * inverse_inertia.z.z;
    }
    out.ride_mobility[lane] = std::max(heave_and_pitch, roll);
}

} // namespace crumple::vehicle
