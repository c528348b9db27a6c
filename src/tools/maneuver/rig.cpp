#include "tools/maneuver/rig.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "models/driver/route.hpp"
#include "models/vehicle/bicycle.hpp"
#include "models/vehicle/compile.hpp"
#include "world/defs/route_def.hpp"
#include "world/fields.hpp"

namespace crumple::maneuver {
namespace {

constexpr float ground_half_size = 5000; // m
constexpr float longest_straight = 500;  // m. Then the car is moved back, to where floats are finer.
constexpr float time_to_settle = 4;      // s

} // namespace

Rig::Rig(World world, VehicleDesc desc, const driver::Car& known)
    : world_(std::move(world)), desc_(std::move(desc)), driver_car_(known) {}

Result<Rig> Rig::create(const Setup& setup) {
    VehicleDesc desc = setup.car;
    desc.gearbox.automatic = true;
    desc.engine.auto_clutch = true;
    desc.aids.reverse_on_brake = false;
    CRUMPLE_TRY(validate(desc));
    // These are only driven straight, which takes no more than their brakes.
    const bool only_straight = (desc.tracks || desc.steering_head) && vehicle::is_powered(desc);
    const float wheelbase = desc.axles.front().position - desc.axles.back().position;
    const Result<driver::Car> known = only_straight
                                          ? driver::Car{wheelbase, 0, desc.steer_lock, vehicle::full_braking(desc)}
                                          : world::driven_car(desc);
    if (!known) {
        return fail(ErrorCode::vehicle_desc, "axles", "a manoeuvre {}", known.error().message);
    }

    CRUMPLE_TRY_ASSIGN(World world, World::create({.tick_rate = setup.tick_rate, .sleeping = false}, setup.execution));
    const Body ground{
        .kind = BodyKind::fixed, .shape = BoxShape{{ground_half_size, 1, ground_half_size}}, .surface = setup.surface};
    CRUMPLE_TRY(world.spawn("Ground", {.transform = Transform3D{{0, -1, 0}}, .body = ground}));
    Rig rig(std::move(world), std::move(desc), *known);
    CRUMPLE_TRY(rig.place_vehicles(setup.trailer));
    CRUMPLE_TRY(rig.settle());
    return rig;
}

Status Rig::place_vehicles(const std::optional<Trailer>& trailer) {
    const auto spawn = [&](const VehicleDesc& desc, Vec3 position, const std::optional<Joint>& joint) -> Status {
        const Vehicle vehicle{.overrides = desc, .visual = VehicleVisual::none};
        CRUMPLE_TRY_ASSIGN(const Entity entity,
                           world_.spawn({}, {.transform = Transform3D{position}, .joint = joint, .vehicle = vehicle}));
        units_.push_back({entity});
        return {};
    };
    CRUMPLE_TRY(spawn(desc_, {0, 200, 0}, {}));
    CRUMPLE_TRY(world_.reset(car()));
    if (!trailer) {
        return {};
    }
    Joint hitch = trailer->hitch;
    hitch.other = car();
    return spawn(trailer->desc, world_.state(car())->position + *hitch.other_anchor - hitch.anchor, hitch);
}

Status Rig::settle() {
    CRUMPLE_TRY(world_.step(static_cast<std::uint32_t>(time_to_settle / dt())));
    if (!world_.contacts().empty()) {
        return fail(ErrorCode::vehicle_desc, "",
                    "the vehicle rests on its chassis; check its springs, its centre of mass and its box");
    }
    origin_ = world_.state(car())->center_of_mass;
    for (Unit& unit : units_) {
        unit.standing_pitch = measure(unit).pitch;
        unit.samples = {measure(unit)};
    }
    return {};
}

/// All that one moment shows, which leaves out the time, the distance and the accelerations.
Sample Rig::measure(const Unit& unit) const {
    const EntityState state = *world_.state(unit.entity);
    const Telemetry telemetry = *world_.telemetry(unit.entity);
    const Vec3 velocity = driver::level(state.linear_velocity);
    const auto rise_of = [&](Vec3 axis) { return math::asin(std::clamp((state.rotation * axis).y, -1.0f, 1.0f)); };
    return {.forward = state.center_of_mass.z - origin_.z,
            .sideways = origin_.x - state.center_of_mass.x,
            .heading = -telemetry.heading,
            .speed = length(velocity),
            .yaw_rate = -state.angular_velocity.y,
            .sideslip = length(velocity) > 1 ? driver::wrapped(telemetry.heading - driver::heading_of(velocity)) : 0,
            .roll = rise_of({-1, 0, 0}),
            .pitch = rise_of({0, 0, -1}) - unit.standing_pitch,
            .steer_angle = telemetry.steer_angle,
            .throttle = telemetry.throttle,
            .brake = telemetry.brake,
            .gear = static_cast<float>(telemetry.gear),
            .rpm = telemetry.rpm};
}

std::span<const Sample> Rig::trailer_samples() const {
    return units_.size() > 1 ? units_[1].samples : std::span<const Sample>();
}

LossOfControl Rig::loss_of_control() const {
    constexpr float tipped = radians(25);
    const Sample& last_unit = units_.back().samples.back();
    if (std::abs(now().roll) > tipped) {
        return "tipped over";
    }
    if (std::abs(last_unit.roll) > tipped) {
        return "tipped its trailer over";
    }
    if (std::abs(driver::wrapped(last_unit.heading - now().heading)) > radians(70)) {
        return "jack-knifed";
    }
    // In a slow, tight turn the centre of mass moves at an angle to the nose without any sliding.
    const float turning = driver_car_.rear_arm * now().yaw_rate / std::max(now().speed, 1.0f);
    return std::abs(now().sideslip - turning) > radians(25) ? LossOfControl("spun") : std::nullopt;
}

Status Rig::launch(float speed) {
    speed_state_ = driver::speed_state_at(speed);
    for (Unit& unit : units_) {
        CRUMPLE_TRY(world_.set_velocity(unit.entity, {0, 0, speed}));
        unit.samples = {measure(unit)};
    }
    return {};
}

void Rig::restart_record() {
    for (Unit& unit : units_) {
        unit.samples.erase(unit.samples.begin(), unit.samples.end() - 1);
        unit.samples[0].time = 0;
        unit.samples[0].distance = 0;
    }
}

Status Rig::follow(PathDriver path) {
    path.avoid = false;
    for (Vec3& point : path.points) {
        point += origin_;
    }
    return world_.set(car(), {.path_driver = std::move(path)});
}

Status Rig::step_driven() {
    for (Unit& unit : units_) {
        unit.velocity = driver::level(world_.state(unit.entity)->linear_velocity);
    }
    CRUMPLE_TRY(world_.step());
    for (Unit& unit : units_) {
        const Vec3 after = driver::level(world_.state(unit.entity)->linear_velocity);
        const Vec3 way = normalized(unit.velocity + after, {0, 0, 1});
        const Sample& last = unit.samples.back();
        Sample sample = measure(unit);
        sample.time = static_cast<float>(unit.samples.size()) * dt();
        sample.distance = last.distance + (last.speed + sample.speed) / 2 * dt();
        sample.acceleration = dot(after - unit.velocity, way) / dt();
        sample.lateral_acceleration = cross(after - unit.velocity, way).y / dt();
        unit.samples.push_back(sample);
    }
    return {};
}

Status Rig::step(VehicleInput input, float steer_angle) {
    input.steer = std::clamp(steer_angle / vehicle::steer_lock_at(desc_, now().speed), -1.0f, 1.0f);
    input.analog = true;
    CRUMPLE_TRY(world_.set_input(car(), input));
    return step_driven();
}

Status Rig::move_back() {
    const Vec3 shift = driver::level(world_.state(car())->position);
    origin_ -= shift;
    for (const Unit& unit : units_) {
        const EntityState state = *world_.state(unit.entity);
        CRUMPLE_TRY(world_.set(unit.entity, {.transform = Transform3D{state.position - shift, state.rotation}}));
    }
    return {};
}

Status Rig::step_straight(const VehicleInput& input) {
    constexpr float heading_gain = 0.3f;
    constexpr float yaw_gain = 0.1f; // s
    if (origin_.z + now().forward > longest_straight) {
        CRUMPLE_TRY(move_back());
    }
    return step(input, -heading_gain * now().heading - yaw_gain * now().yaw_rate);
}

VehicleInput Rig::cruise(float speed) {
    const driver::Pedals pedals = control_speed(speed_state_, driver_car_, now().speed, {speed, 2, 2}, dt());
    return {.throttle = pedals.throttle, .brake = pedals.brake};
}

Rig::Checkpoint Rig::checkpoint() const {
    Checkpoint checkpoint{{}, speed_state_, samples().size()};
    world_.save(checkpoint.world);
    return checkpoint;
}

Status Rig::rewind_to(const Checkpoint& checkpoint) {
    speed_state_ = checkpoint.speed_state;
    for (Unit& unit : units_) {
        unit.samples.resize(checkpoint.samples);
    }
    return world_.restore(checkpoint.world);
}

} // namespace crumple::maneuver
