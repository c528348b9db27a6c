#include "world/systems/drivers.hpp"

#include "world/state_table.hpp"

namespace crumple::world {
namespace {

Status finish_loading_driver(const std::optional<driver::State>& state, Index index, const Registry& entities) {
    return expect(state.has_value() == entities.def(index).route.has_value());
}

} // namespace

StateTable DriverStore::table() {
    return state_table<DriverStore>(per_entity<&DriverStore::drivers, finish_loading_driver>("driver"));
}

driver::Motion Drivers::level_motion(Index index) const {
    const physics::Motion motion = motions.of(index);
    const Vec3 forward = normalized(driver::level(motion.pose.rotation * Vec3{0, 0, 1}), {0, 0, 1});
    return {.position = driver::level(motion.pose * entities.def(index).body->mass.center),
            .heading = driver::heading_of(forward),
            .yaw_rate = motion.angular_velocity.y,
            .speed = dot(motion.linear_velocity, forward),
            .side_speed = cross(forward, motion.linear_velocity).y};
}

// The handbrake, the clutch and the gears stay with the game.
void Drivers::set_controls(Index index, const driver::Controls& controls) {
    VehicleInput input = cars.input(index);
    input.throttle = controls.pedals.throttle;
    input.brake = controls.pedals.brake;
    input.steer = controls.steer;
    input.analog = true;
    cars.set_input(index, input);
}

void Drivers::update(Index index, bool keeps_place) {
    const bool had_one = store.drivers.contains(index);
    if (entities.def(index).route) {
        if (!had_one || !keeps_place) {
            store.drivers.put(index, {});
        }
    } else if (had_one) {
        store.drivers.erase(index);
        if (cars.has(index)) {
            set_controls(index, {});
        }
    }
}

void Drivers::step() {
    for (std::size_t i = 0; i < store.drivers.size(); ++i) {
        const Index index = store.drivers.indices()[i];
        const EntityDef& def = entities.def(index);
        const driver::Motion motion = level_motion(index);
        driver::Car car = def.car;
        car.steer_lock = cars.steer_lock_at(index, motion.speed);

        driver::State& state = store.drivers.values()[i];
        const driver::Phase before = state.phase;
        set_controls(index, drive(state, *def.components.path_driver, *def.route, car, motion, globals.dt()));
        if (state.phase == driver::Phase::finished && before != state.phase) {
            events.emit_early(EventKind::path_finished, entities.entity(index));
        }
    }
}

} // namespace crumple::world
