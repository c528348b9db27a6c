#include "world/systems/arcade_cars.hpp"

#include "models/vehicle/bicycle.hpp"
#include "world/defs/arcade_def.hpp"
#include "world/limits.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

/// Rigid bodies are stopped when their motion blows up, but nothing watches arcade cars for that.
bool has_valid_motion(const arcade::Car& car) {
    return length(car.position) < 1e7f && length(car.remainder) < 10 &&
           length(with_y(car.velocity, car.vertical_speed)) < 1e7f && std::abs(car.yaw_rate) < 1e5f &&
           std::abs(length(car.heading) - 1) < 0.1f &&
           std::max({std::abs(car.steer), std::abs(car.slide), std::abs(car.power)}) < 2;
}

std::optional<arcade::Car> save_car(const ArcadeStore& store, Index index) {
    return store.traffic.has(index) ? std::optional(store.traffic[index]) : std::nullopt;
}

Status load_car(ArcadeStore& store, Index index, const std::optional<arcade::Car>& car, const Registry& entities) {
    CRUMPLE_TRY(expect(entities.def(index).is_arcade() ? car && has_valid_motion(*car) : !car));
    if (car) {
        store.traffic.put(entities.entity(index), entities.def(index).arcade_build);
        store.traffic[index] = *car;
    }
    return {};
}

void hash_cars(const ArcadeStore& store, Index, Hasher& hasher) {
    hasher.add_all(store.traffic.arrays().ids);
    for (const arcade::Car& car : store.traffic.cars()) {
        hash_fields(hasher, car);
    }
}

std::uint32_t position_of_car(const ArcadeStore& store, Index index) {
    return store.traffic.has(index) ? store.traffic.slot(index) : 0;
}

} // namespace

StateTable ArcadeStore::table() {
    using T = ArcadeStore;
    return state_table<T>(custom<save_car, load_car, hash_cars>("arcade").ordered_by<T, position_of_car>(),
                          global<&T::touching>("touching"), lookup<&T::index>());
}

void ArcadeCars::remove(Index index) {
    store.index.forget();
    store.traffic.remove(index);
}

void ArcadeCars::add(Index index, const physics::Motion& motion) {
    store.index.forget();
    store.traffic.put(entities.entity(index), entities.def(index).arcade_build);
    set_motion(index, motion);
}

void ArcadeCars::update(Index index) {
    const EntityDef& def = entities.def(index);
    if (def.is_arcade()) {
        store.traffic.put(entities.entity(index), def.arcade_build);
        store.index.note_moved(store.traffic, index);
    }
    store.traffic.set_obstacle(index, !def.is_arcade() && def.components.contact_impulse);
}

void ArcadeCars::forget(Index index) {
    store.traffic.set_obstacle(index, false);
    std::erase_if(store.touching,
                  [&](const std::array<Index, 2>& pair) { return pair[0] == index || pair[1] == index; });
}

void ArcadeCars::set_motion(Index index, const physics::Motion& motion) {
    place(car(index), motion.pose);
    set_velocity(car(index), motion.linear_velocity, motion.angular_velocity);
    store.index.note_moved(store.traffic, index);
}

void ArcadeCars::nudge(Index index, Vec3 shift, Vec3 velocity) {
    displace(car(index), arcade::xz(shift));
    car(index).velocity =
        arcade::xz(clamp(with_y(car(index).velocity) + velocity, splat(velocity_range.min), splat(velocity_range.max)));
    store.index.note_moved(store.traffic, index);
}

void ArcadeCars::set_keyboard_input(const VehicleInput& input) {
    for (const Index index : store.traffic.keyboard_cars()) {
        car(index).controls = arcade::controls_of(input);
    }
}

void ArcadeCars::read_telemetry(Index index, Telemetry& telemetry) const {
    const arcade::Car& state = car(index);
    const EntityDef& def = entities.def(index);
    std::vector<WheelTelemetry> wheels = std::move(telemetry.wheels);
    wheels.clear();
    telemetry = telemetry_of(state);
    if (def.as_vehicle) {
        const VehicleDesc& desc = *def.as_vehicle->vehicle();
        const Pose pose = motion_of(state).pose;
        telemetry.steer_angle = state.steer * vehicle::steer_lock_at(desc, telemetry.forward_speed);
        for (const Vec3 anchor : def.wheel_anchors) {
            const AxleDesc& axle = *std::ranges::find(desc.axles, anchor.z, &AxleDesc::position);
            const float radius = axle.wheel_radius.value_or(desc.wheel_radius);
            const Vec3 middle{anchor.x, radius - def.arcade_build.handling.ride_height, anchor.z};
            wheels.push_back({.in_contact = !telemetry.airborne,
                              .skid = state.slide,
                              .steer_angle = axle.steer * telemetry.steer_angle,
                              .spin_angle = std::remainder(state.distance_rolled / radius, 2 * pi),
                              .radius = radius,
                              .position = pose * middle,
                              .local_center = middle});
        }
    }
    telemetry.wheels = std::move(wheels);
}

float ArcadeCars::lift_for(Index index, const VehicleDesc& vehicle) const {
    const float sunk = resting_height(vehicle) - store.traffic.handling(index).ride_height;
    return car(index).ground_state == arcade::GroundState::grounded ? std::max(sunk, 0.0f) : 0;
}

void ArcadeCars::stop_strays() {
    const std::span<arcade::Car> cars = store.traffic.cars();
    const Bounds bounds = globals.bounds();
    for (std::size_t i = 0; i < cars.size(); ++i) {
        const Vec3 position = with_y(cars[i].position, cars[i].height);
        if (contains(bounds, {position, position})) {
            continue;
        }
        if (cars[i].ground_state != arcade::GroundState::stopped) {
            events.emit(EventKind::body_left_world, entities.entity(store.traffic.arrays().ids[i])).point = position;
        }
        stop(cars[i]);
    }
}

} // namespace crumple::world
