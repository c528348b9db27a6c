#include "models/vehicle/telemetry.hpp"

#include "core/elementary.hpp"
#include "models/vehicle/compile.hpp"

namespace crumple::vehicle {
namespace {

/// m/s. Slip is a ratio of speeds, and means little below this.
constexpr float min_speed = 1;

/// How the road scales the tyre's peak slips.
float peak_scale(const Constants& constants, std::size_t axle, const WheelState& wheel, std::size_t lane) {
    if (constants.tire_files.empty() || constants.tire_files[axle].used[lane] == 0) {
        return 1;
    }
    return std::max(wheel.ground.friction[lane] * constants.tire_files[axle].friction[lane], min_peak_scale);
}

/// Nothing up to the peak of grip, and all of it at three times that slip. A slow scrub makes no smoke.
float skid(const Constants& constants, std::size_t axle, const WheelState& wheel, std::size_t lane) {
    const TireConstants& tire = constants.axles[axle].tire;
    const Vec3 slip{wheel.slip_speed_x[lane] / tire.longitudinal.peak_slip[lane],
                    wheel.slip_speed_y[lane] / tire.lateral.peak_slip[lane]};
    const float past_peak =
        length(slip) / peak_scale(constants, axle, wheel, lane) / std::max(std::abs(wheel.hub_speed[lane]), 4.0f) - 1;
    return wheel.load[lane] > 0 ? std::clamp(past_peak / 2, 0.0f, 1.0f) : 0;
}

Vec3 wheel_center(const Batch& batch, std::size_t lane, std::size_t index) {
    const AxleConstants& axle = batch.setup->constants.axles[index / 2];
    const WheelState& wheel = batch.wheels[index];
    return wheel.shift[lane] + Vec3{axle.half_track[lane] * (index % 2 == 0 ? 1.0f : -1.0f),
                                    axle.height[lane] - (axle.rest[lane] - wheel.compression[lane]),
                                    axle.position[lane]};
}

WheelTelemetry read_wheel(const Batch& batch, std::size_t lane, std::size_t index, const Pose& chassis) {
    const AxleConstants& axle = batch.setup->constants.axles[index / 2];
    const WheelState& wheel = batch.wheels[index];
    const bool in_contact = wheel.ground.found[lane] > 0;
    const float reference = std::max(std::abs(wheel.hub_speed[lane]), min_speed);
    const Vec3 center = wheel_center(batch, lane, index);
    const auto ground = static_cast<std::uint32_t>(wheel.ground.body[lane]);
    return {.in_contact = in_contact,
            .load = wheel.load[lane],
            .slip_ratio = in_contact ? wheel.slip_speed_x[lane] / reference : 0,
            .slip_angle = in_contact ? math::atan2(0 - wheel.slip_speed_y[lane], reference) : 0,
            .skid = skid(batch.setup->constants, index / 2, wheel, lane),
            .surface = static_cast<Surface>(static_cast<int>(wheel.ground.surface[lane])),
            .compression = wheel.compression[lane],
            .suspension_velocity = wheel.suspension_velocity[lane],
            .rpm = wheel.spin[lane] / radians_per_rpm,
            .steer_angle = math::atan2(wheel.steer_sin[lane], wheel.steer_cos[lane]),
            .spin_angle = wheel.spin_angle[lane],
            .radius = axle.radius[lane],
            .position = chassis * center,
            .local_center = center,
            .contact_point = wheel.contact_point[lane],
            .contact_normal = wheel.ground.normal[lane],
            .longitudinal_force = wheel.force_x[lane],
            .lateral_force = 0 - wheel.force_y[lane],
            .aligning_moment = 0 - wheel.aligning_moment[lane],
            .lean = math::asin(wheel.lean[lane]),
            .tire_deflection = wheel.load[lane] / axle.tire_stiffness[lane],
            .ground = ground > 0 ? Entity{ground - 1, 1} : Entity{}};
}

void read_wheels(const Batch& batch, std::size_t lane, const Pose& chassis, Telemetry& out) {
    const Constants& constants = batch.setup->constants;
    out.airborne = true;
    for (std::size_t i = 0; i < batch.wheels.size(); ++i) {
        if (is_wheel(batch, lane, i)) {
            const WheelTelemetry& wheel = out.wheels.emplace_back(read_wheel(batch, lane, i, chassis));
            const float about_kingpin = wheel.aligning_moment - wheel.lateral_force * constants.car.caster_trail[lane];
            out.steering_torque +=
                about_kingpin * constants.axles[i / 2].steer[lane] / constants.car.steering_ratio[lane];
            out.airborne &= !wheel.in_contact;
            out.skid = std::max(out.skid, wheel.skid);
            out.skid_mean += wheel.skid;
        }
    }
    out.skid_mean /= static_cast<float>(out.wheels.size());
    out.surface = std::ranges::max_element(out.wheels, {}, &WheelTelemetry::load)->surface;
}

} // namespace

void read_telemetry(const Batch& batch, std::size_t lane, const physics::Motion& chassis, Telemetry& telemetry) {
    const EngineConstants& engine = batch.setup->constants.car.engine;
    const CarState& state = batch.state;
    const Quat to_chassis = inverse(chassis.pose.rotation);
    const Vec3 velocity = to_chassis * chassis.linear_velocity;
    const Vec3 nose = chassis.pose.rotation * Vec3{0, 0, 1};
    const float speed = length(velocity);
    const float revs = (state.engine_speed[lane] - engine.idle[lane]) / (engine.redline[lane] - engine.idle[lane]);

    telemetry.wheels.clear();
    telemetry = {.position = chassis.pose.position,
                 .heading = math::atan2(nose.x, nose.z),
                 .speed = speed,
                 .forward_speed = velocity.z,
                 .speed_kmh = speed * 3.6f,
                 .rpm = state.engine_speed[lane] / radians_per_rpm,
                 .rpm_norm = std::clamp(revs, 0.0f, 1.0f),
                 .gear = static_cast<std::int32_t>(state.gear[lane]),
                 .gear_count = static_cast<std::int32_t>(engine.gear_count[lane]),
                 .clutch = state.clutch[lane],
                 .throttle = state.throttle[lane],
                 .brake = std::max(state.brake[lane], state.input.towed_brake[lane]),
                 .steer = state.steer[lane],
                 .steer_angle = state.steer_angle[lane],
                 .handbrake = state.applied_handbrake[lane],
                 .engine_torque = state.engine_torque[lane],
                 .engine_energy = state.engine_energy[lane],
                 .shifting = state.since_shift[lane] < engine.shift_time[lane],
                 .rev_limiter = state.rev_limiter[lane] > 0,
                 .abs_active = state.abs_active[lane] > 0,
                 .tcs_active = state.tcs_active[lane] > 0,
                 .drift_angle = speed > min_speed ? math::atan2(velocity.x, std::abs(velocity.z)) : 0,
                 .longitudinal_g = state.longitudinal_acceleration[lane] / standard_gravity,
                 .lateral_g = (0 - state.lateral_acceleration[lane]) / standard_gravity,
                 .yaw_rate = 0 - (to_chassis * chassis.angular_velocity).y,
                 .power_scale = state.power_scale[lane],
                 .wheels = std::move(telemetry.wheels)};
    read_wheels(batch, lane, chassis.pose, telemetry);
}

Pose wheel_pose(const WheelTelemetry& wheel) {
    return {wheel.local_center, rotation_about({0, 1, 0}, -wheel.steer_angle) * rotation_about({0, 0, 1}, wheel.lean) *
                                    rotation_about({1, 0, 0}, wheel.spin_angle)};
}

void add_wheel_poses(const Batch& batch, std::size_t lane, float ago, std::vector<std::optional<Pose>>& poses) {
    for (std::size_t i = 0; i < batch.wheels.size(); ++i) {
        if (is_wheel(batch, lane, i)) {
            // The sine and the cosine of half an angle are as the sine of the whole is to one plus its cosine.
            const WheelState& wheel = batch.wheels[i];
            const Quat steer{0, -wheel.steer_sin[lane], 0, 1 + wheel.steer_cos[lane]};
            const Quat lean{0, 0, wheel.lean[lane], 1 + std::sqrt(std::max(1 - square(wheel.lean[lane]), 0.0f))};
            poses.emplace_back(Pose{wheel_center(batch, lane, i) - Vec3{0, wheel.suspension_velocity[lane] * ago, 0},
                                    normalized(steer * lean) *
                                        rotation_about({1, 0, 0}, wheel.spin_angle[lane] - wheel.spin[lane] * ago)});
        }
    }
}

} // namespace crumple::vehicle
