#include "world/drivers.hpp"

#include "core/error.hpp"
#include "vehicle/bicycle.hpp"

namespace crumple::world {
namespace {

driver::Motion level_motion(const Simulation& sim, Index index) {
    const physics::Motion motion = sim.scene->motion(index);
    const Vec3 forward = normalized(driver::level(motion.pose.rotation * Vec3{0, 0, 1}), {0, 0, 1});
    return {.position = driver::level(motion.pose * sim.record(index).body->mass.center),
            .heading = driver::heading_of(forward),
            .yaw_rate = motion.angular_velocity.y,
            .speed = dot(motion.linear_velocity, forward),
            .side_speed = cross(forward, motion.linear_velocity).y};
}

/// The handbrake, the clutch and the gears stay with the game.
void set_controls(Simulation& sim, vehicle::Slot slot, const driver::Controls& controls) {
    VehicleInput input = vehicle::input(sim.state.fleet[slot], slot.lane);
    input.throttle = controls.pedals.throttle;
    input.brake = controls.pedals.brake;
    input.steer = controls.steer;
    input.analog = true;
    vehicle::set_input(sim.state.fleet[slot], slot.lane, input);
}

} // namespace

Result<driver::Car> driven_car(const VehicleDesc& desc) {
    if (!vehicle::is_powered(desc)) {
        return fail(ErrorCode::component, "", "needs a vehicle that has a driven axle");
    }
    const std::optional<vehicle::Bicycle> bicycle = vehicle::bicycle_of(desc);
    if (!bicycle) {
        return fail(ErrorCode::component, "", "needs a vehicle that turns the way that it is steered");
    }
    return driver::Car{bicycle->wheelbase, bicycle->rear_arm, desc.steer_lock, vehicle::full_braking(desc)};
}

Status plan_route(Record& record) {
    const VehicleDesc* desc = record.vehicle();
    if (desc == nullptr) {
        return fail(ErrorCode::component, "PathDriver", "needs a Vehicle on the same entity");
    }
    CRUMPLE_TRY_ASSIGN(record.car, within("PathDriver", driven_car(*desc)));
    record.route.emplace(*record.components.path_driver, driver::tightest_radius(record.car));
    return {};
}

void seat_driver(Simulation& sim, Index index, bool keeps_place) {
    std::vector<Driver>& drivers = sim.state.drivers;
    const auto place = std::ranges::lower_bound(drivers, index, {}, &Driver::index);
    const bool seated = place != drivers.end() && place->index == index;
    if (!sim.record(index).route) {
        if (seated) {
            drivers.erase(place);
        }
        if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle; slot && seated) {
            set_controls(sim, *slot, {});
        }
    } else if (!seated) {
        drivers.insert(place, {index});
    } else if (!keeps_place) {
        place->state = {};
    }
}

bool same_path(const Record& a, const Record& b) {
    const std::optional<PathDriver>& one = a.components.path_driver;
    const std::optional<PathDriver>& other = b.components.path_driver;
    return one && other && one->loop == other->loop && one->corner_cut == other->corner_cut &&
           one->points == other->points;
}

void drive_paths(Simulation& sim) {
    for (auto& [index, state] : sim.state.drivers) {
        const Record& record = sim.record(index);
        const driver::Motion motion = level_motion(sim, index);
        driver::Car car = record.car;
        car.steer_lock = vehicle::steer_lock_at(*record.vehicle(), motion.speed);

        const driver::Phase before = state.phase;
        set_controls(sim, *sim.object(index).vehicle,
                     drive(state, *record.components.path_driver, *record.route, car, motion, sim.dt()));
        if (state.phase == driver::Phase::finished && before != state.phase) {
            sim.emit(EventKind::path_finished, sim.entity(index)).frame += 1; // as the step's other events are dated
        }
    }
}

} // namespace crumple::world
