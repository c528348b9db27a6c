#include "world/drivers.hpp"

#include "arcade/handling.hpp"
#include "core/elementary.hpp"
#include "core/error.hpp"
#include "vehicle/bicycle.hpp"
#include "world/bodies.hpp"

namespace crumple::world {
namespace {

constexpr float least_driven_effort = 0.1f; // m/s²
constexpr float usual_wheelbase = 2.6f;     // m

driver::Motion level_motion(const Simulation& sim, Index index) {
    const physics::Motion motion = motion_of(sim, index);
    const Vec3 forward = normalized(driver::level(motion.pose.rotation * Vec3{0, 0, 1}), {0, 0, 1});
    return {.position = driver::level(motion.pose * sim.record(index).body->mass.center),
            .heading = driver::heading_of(forward),
            .yaw_rate = motion.angular_velocity.y,
            .speed = dot(motion.linear_velocity, forward),
            .side_speed = cross(forward, motion.linear_velocity).y};
}

/// The handbrake, the clutch and the gears stay with the game.
void set_controls(Simulation& sim, Index index, const driver::Controls& controls) {
    VehicleInput input = held_input(sim, index);
    input.throttle = controls.pedals.throttle;
    input.brake = controls.pedals.brake;
    input.steer = controls.steer;
    input.analog = true;
    give_input(sim, index, input);
}

/// An arcade car is told a curvature, so any wheelbase describes it. A short one keeps that in proportion to the angle.
Status plan_arcade_route(Record& record) {
    const CarDrive& desc = *record.components.car_drive;
    if (std::min({desc.acceleration, desc.braking, desc.grip}) < least_driven_effort) {
        return fail(ErrorCode::component, "PathDriver",
                    "needs a CarDrive whose acceleration, braking and grip are each at least {}", least_driven_effort);
    }
    const float wheelbase = std::min(desc.turn_radius / 2, usual_wheelbase);
    record.car = {wheelbase,           0, math::atan(wheelbase / desc.turn_radius), desc.braking, desc.acceleration,
                  arcade::turn_in_time};
    record.route.emplace(*record.components.path_driver, driver::tightest_radius(record.car));
    return {};
}

float steer_lock_at(const Record& record, float speed) {
    return record.is_arcade() ? math::atan(record.car.wheelbase * full_curvature(record.arcade_build.handling, speed))
                              : vehicle::steer_lock_at(*record.vehicle(), speed);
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

VehicleInput held_input(const Simulation& sim, Index index) {
    const std::optional<vehicle::Slot> slot = sim.object(index).vehicle;
    return slot ? vehicle::input(sim.state.fleet[*slot], slot->lane) : input_of(sim.state.traffic[index].controls);
}

void give_input(Simulation& sim, Index index, const VehicleInput& input) {
    if (sim.state.traffic.has(index)) {
        sim.state.traffic[index].controls = arcade::controls_of(input);
    } else {
        const vehicle::Slot slot = *sim.object(index).vehicle;
        vehicle::set_input(sim.state.fleet[slot], slot.lane, input);
    }
}

Status plan_route(Record& record) {
    if (record.is_arcade()) {
        return plan_arcade_route(record);
    }
    const VehicleDesc* desc = record.vehicle();
    if (desc == nullptr) {
        return fail(ErrorCode::component, "PathDriver", "needs a Vehicle or a CarDrive on the same entity");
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
        if (seated && (sim.object(index).vehicle || sim.state.traffic.has(index))) {
            set_controls(sim, index, {});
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
        car.steer_lock = steer_lock_at(record, motion.speed);

        const driver::Phase before = state.phase;
        set_controls(sim, index, drive(state, *record.components.path_driver, *record.route, car, motion, sim.dt()));
        if (state.phase == driver::Phase::finished && before != state.phase) {
            sim.emit(EventKind::path_finished, sim.entity(index)).frame += 1; // as the step's other events are dated
        }
    }
}

} // namespace crumple::world
