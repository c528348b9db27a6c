#include "vehicle/rig.hpp"

#include "models/vehicle/fields.hpp"
#include "support/files.hpp"

namespace crumple::test {

VehicleDesc plain_car() {
    VehicleDesc car;
    car.mass = 1500;
    car.center_of_mass = Vec3{0, 0.55f - rest_height(car), 0};
    return car;
}

VehicleDesc car_with_axles(std::size_t count) {
    VehicleDesc car = plain_car();
    const auto last = static_cast<float>(count - 1);
    car.axles.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
        car.axles[i] = {.position = mix(1.3f, -1.3f, static_cast<float>(i) / last)};
    }
    car.axles.front().steer = 1;
    car.axles.back().driven = car.axles.back().handbrake = true;
    return car;
}

std::vector<VehicleDesc> all_cars() {
    using enum VehiclePreset;
    std::vector cars{plain_car()};
    for (const VehiclePreset preset : {sedan, sport, rally, hatchback, electric, truck}) {
        cars.push_back(vehicle_preset(preset));
    }
    return cars;
}

VehicleDesc on_file_tires(VehicleDesc desc) {
    desc.tires.file = source_path("samples/tires/touring.tir").string();
    return desc;
}

VehicleDesc lossless(VehicleDesc desc) {
    desc.drag = 0;
    desc.tires.rolling_resistance = 0;
    return desc;
}

float rest_height(const VehicleDesc& desc) {
    const auto wheels = static_cast<float>(2 * desc.axles.size());
    const float sag = desc.mass * g / (wheels * desc.spring_stiffness);
    return desc.suspension_rest + desc.wheel_radius - desc.axles[0].height - sag;
}

Components mesh_floor(Quat rotation) {
    MeshShape mesh = scenes::hills(30);
    for (Vec3& vertex : mesh.vertices) {
        vertex.y = 0;
    }
    return {.transform = Transform3D{{}, rotation}, .body = Body{.kind = BodyKind::fixed, .shape = mesh}};
}

testing::AssertionResult figure(const std::string& name, float measured, float target, float share) {
    testing::Test::RecordProperty(name, std::to_string(measured));
    return testing::AssertionResult(std::abs(measured - target) <= share * std::abs(target))
           << name << " is " << measured << ", against " << target;
}

testing::AssertionResult is_finite(const Telemetry& telemetry) {
    const Status valid = validate(telemetry);
    return valid ? testing::AssertionSuccess() : testing::AssertionFailure() << to_string(valid.error());
}

Rig::Rig(const VehicleDesc& desc, const WorldConfig& config)
    : Track(config), car(add_car(desc, {{0, rest_height(desc), 0}})) {
    run(2);
}

Rig::Rig(const VehicleDesc& desc, const Components& ground, Quat attitude, const WorldConfig& config) : Track(config) {
    must(world.despawn(floor));
    floor = spawn(ground);
    car = add_car(desc, {attitude * Vec3{0, rest_height(desc), 0}, attitude});
}

void Rig::launch(float speed) { must(world.set_velocity(car, body().rotation * Vec3{0, 0, speed})); }

void Rig::cruise(float speed, float steer, float seconds) {
    float steady = 0;
    watch(seconds, [&](const Telemetry& t) {
        steady = std::clamp(steady + 0.3f * (speed - t.speed) * dt(), -1.0f, 1.0f);
        const float pedal = std::clamp(steady + 0.4f * (speed - t.speed), -1.0f, 1.0f);
        hold({.throttle = std::max(pedal, 0.001f), .brake = std::max(-0.2f * pedal, 0.0f), .steer = steer});
    });
}

void Rig::watch(float seconds, const std::function<void(const Telemetry&)>& watch) {
    // The first fatal failure says enough.
    for (long i = std::lround(seconds / dt()); i > 0 && !testing::Test::HasFatalFailure(); --i) {
        must(world.step());
        watch(now());
    }
}

float Rig::seconds_until(const std::function<bool(const Telemetry&)>& done, float limit) {
    const std::uint64_t start = world.frame();
    const auto elapsed = [&] { return static_cast<float>(world.frame() - start) * dt(); };
    while (elapsed() < limit && !done(now())) {
        must(world.step());
    }
    return elapsed();
}

float Rig::seconds_to_reach(float speed) {
    hold({.throttle = 1});
    return seconds_until([&](const Telemetry& t) { return t.forward_speed >= speed; });
}

float Rig::wander(float seconds) {
    const Vec3 start = body().position;
    float furthest = 0;
    for (long i = std::lround(seconds * 10); i > 0; --i) {
        run(0.1f);
        furthest = std::max(furthest, length(body().position - start));
    }
    return furthest;
}

float Rig::steer_for(float angle) const {
    const VehicleDesc d = desc();
    return angle / mix(d.steer_lock, d.steer_lock_at_speed, std::min(now().speed / d.steer_speed, 1.0f));
}

VehicleDesc Rig::desc() const { return *must(world.components(car)).vehicle->overrides; }

} // namespace crumple::test
