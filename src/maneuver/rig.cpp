#include "maneuver/rig.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "driver/route.hpp"
#include "vehicle/bicycle.hpp"
#include "vehicle/compile.hpp"
#include "world/fields.hpp"

namespace crumple::maneuver {
namespace {

constexpr float ground_half_size = 5000; // m
constexpr float longest_straight = 500;  // m. Then the car is moved back, to where floats are finer.
constexpr float settling_time = 4;       // s

} // namespace

Rig::Rig(World world, Entity car, VehicleDesc desc, const driver::Car& known)
    : world_(std::move(world)), car_(car), desc_(std::move(desc)), known_(known) {}

Result<Rig> Rig::create(const Setup& setup) {
    VehicleDesc desc = setup.car;
    desc.gearbox.automatic = true;
    desc.engine.auto_clutch = true;
    desc.aids.reverse_on_brake = false;
    CRUMPLE_TRY(validate(desc));
    const std::optional<vehicle::Bicycle> bicycle = vehicle::bicycle_of(desc);
    if (!bicycle || !vehicle::is_powered(desc)) {
        return fail(ErrorCode::vehicle_desc, "axles", "a manoeuvre needs a vehicle that {}",
                    bicycle ? "has a driven axle" : "turns the way that it is steered");
    }
    const driver::Car known{bicycle->wheelbase, bicycle->rear_arm, desc.steer_lock, vehicle::full_braking(desc)};

    CRUMPLE_TRY_ASSIGN(World world, World::create({.tick_rate = setup.tick_rate, .sleeping = false}, setup.execution));
    const Body ground{
        .kind = BodyKind::fixed, .shape = BoxShape{{ground_half_size, 1, ground_half_size}}, .surface = setup.surface};
    CRUMPLE_TRY(world.spawn("Ground", {.transform = Transform3D{{0, -1, 0}}, .body = ground}));
    CRUMPLE_TRY_ASSIGN(const Entity car,
                       world.spawn("Car", {.transform = Transform3D{{0, 200, 0}},
                                           .vehicle = Vehicle{.overrides = desc, .visual = VehicleVisual::none}}));
    Rig rig(std::move(world), car, std::move(desc), known);
    CRUMPLE_TRY(rig.settle());
    return rig;
}

Status Rig::settle() {
    CRUMPLE_TRY(world_.reset(car_));
    CRUMPLE_TRY(world_.step(static_cast<std::uint32_t>(settling_time / dt())));
    if (!world_.contacts().empty()) {
        return fail(ErrorCode::vehicle_desc, "",
                    "the vehicle rests on its chassis; check its springs, its centre of mass and its box");
    }
    origin_ = world_.state(car_)->center_of_mass;
    standing_pitch_ = measure().pitch;
    samples_ = {measure()};
    return {};
}

/// All that one moment shows, which leaves out the time, the distance and the accelerations.
Sample Rig::measure() const {
    const EntityState state = *world_.state(car_);
    const Telemetry telemetry = *world_.telemetry(car_);
    const Vec3 velocity = driver::level(state.linear_velocity);
    const auto rise_of = [&](Vec3 axis) { return math::asin(std::clamp((state.rotation * axis).y, -1.0f, 1.0f)); };
    return {.forward = state.center_of_mass.z - origin_.z,
            .sideways = origin_.x - state.center_of_mass.x,
            .heading = -telemetry.heading,
            .speed = length(velocity),
            .yaw_rate = -state.angular_velocity.y,
            .sideslip = length(velocity) > 1 ? driver::wrapped(telemetry.heading - driver::heading_of(velocity)) : 0,
            .roll = rise_of({-1, 0, 0}),
            .pitch = rise_of({0, 0, -1}) - standing_pitch_,
            .steer_angle = telemetry.steer_angle,
            .throttle = telemetry.throttle,
            .brake = telemetry.brake,
            .gear = static_cast<float>(telemetry.gear),
            .rpm = telemetry.rpm};
}

bool Rig::is_out_of_control() const {
    // In a slow, tight turn the centre of mass moves at an angle to the nose without any sliding.
    const float turning = known_.rear_arm * now().yaw_rate / std::max(now().speed, 1.0f);
    return std::abs(now().sideslip - turning) > radians(25) || std::abs(now().roll) > radians(25);
}

Status Rig::launch(float speed) {
    CRUMPLE_TRY(world_.set_velocity(car_, {0, 0, speed}));
    feet_ = driver::feet_at(speed);
    samples_ = {measure()};
    return {};
}

void Rig::restart_record() {
    samples_.erase(samples_.begin(), samples_.end() - 1);
    samples_[0].time = 0;
    samples_[0].distance = 0;
}

Status Rig::step_driven() {
    const Vec3 before = driver::level(world_.state(car_)->linear_velocity);
    CRUMPLE_TRY(world_.step());
    const Vec3 after = driver::level(world_.state(car_)->linear_velocity);
    const Vec3 way = normalized(before + after, {0, 0, 1});
    Sample sample = measure();
    sample.time = static_cast<float>(samples_.size()) * dt();
    sample.distance = now().distance + (now().speed + sample.speed) / 2 * dt();
    sample.acceleration = dot(after - before, way) / dt();
    sample.lateral_acceleration = cross(after - before, way).y / dt();
    samples_.push_back(sample);
    return {};
}

Status Rig::step(VehicleInput input, float steer_angle) {
    input.steer = std::clamp(steer_angle / vehicle::steer_lock_at(desc_, now().speed), -1.0f, 1.0f);
    input.analog = true;
    CRUMPLE_TRY(world_.set_input(car_, input));
    return step_driven();
}

Status Rig::step_straight(const VehicleInput& input) {
    constexpr float heading_gain = 0.3f;
    constexpr float yaw_gain = 0.1f; // s
    if (const EntityState state = *world_.state(car_); state.position.z > longest_straight) {
        const Vec3 shift = driver::level(state.position);
        CRUMPLE_TRY(world_.set(car_, {.transform = Transform3D{state.position - shift, state.rotation}}));
        origin_ -= shift;
    }
    return step(input, -heading_gain * now().heading - yaw_gain * now().yaw_rate);
}

VehicleInput Rig::cruise(float speed) {
    const driver::Pedals pedals = work_pedals(feet_, known_, now().speed, {speed, 2, 2}, dt());
    return {.throttle = pedals.throttle, .brake = pedals.brake};
}

Rig::Bookmark Rig::bookmark() const {
    Bookmark bookmark{{}, feet_, samples_.size()};
    world_.save(bookmark.world);
    return bookmark;
}

Status Rig::go_back(const Bookmark& bookmark) {
    feet_ = bookmark.feet;
    samples_.resize(bookmark.samples);
    return world_.restore(bookmark.world);
}

} // namespace crumple::maneuver
