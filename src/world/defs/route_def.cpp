#include "world/defs/route_def.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "models/arcade/handling.hpp"
#include "models/driver/driver.hpp"
#include "models/vehicle/bicycle.hpp"

namespace crumple::world {
namespace {

constexpr float min_driven_effort = 0.1f; // m/s²
constexpr float usual_wheelbase = 2.6f;   // m

/// An arcade car is told a curvature, so any wheelbase describes it. A short one keeps that in proportion to the angle.
Result<driver::Car> driven_arcade_car(const CarDrive& desc) {
    if (std::min({desc.acceleration, desc.braking, desc.grip}) < min_driven_effort) {
        return fail(ErrorCode::component, "",
                    "needs a CarDrive whose acceleration, braking and grip are each at least {}", min_driven_effort);
    }
    const float wheelbase = std::min(desc.turn_radius / 2, usual_wheelbase);
    const float steer_lock = math::atan(wheelbase / desc.turn_radius);
    return driver::Car{wheelbase, 0, steer_lock, desc.braking, desc.acceleration, arcade::turn_in_time};
}

/// Its wheelbase only sets how tightly it plans to turn.
Result<driver::Car> driven_on_tracks(const VehicleDesc& desc) {
    constexpr float efficiency = 0.7f; // The share of the difference in the tracks' speeds that is not lost in slip.
    if (std::min({desc.steer_lock, desc.steer_lock_at_speed, desc.tracks->turn_speed, desc.tracks->steer_torque}) <
        1e-3f) {
        return fail(ErrorCode::component, "", "needs a vehicle that turns the way that it is steered");
    }
    const float track = desc.axles.front().track;
    driver::Car car{1.2f * track, 0, desc.steer_lock, vehicle::full_braking(desc)};
    car.skid_rate = efficiency * desc.tracks->turn_speed / (track * desc.steer_lock);
    // It turns at a rate and not on a radius, so it corners least hard in its tightest turn and where its lock is
    // least.
    const float slowly = car.skid_rate * vehicle::steer_lock_at(desc, desc.tracks->turn_speed);
    car.most_cornering = std::min(square(slowly) * driver::tightest_radius(car),
                                  car.skid_rate * vehicle::steer_lock_at(desc, desc.steer_speed) * desc.steer_speed);
    return car;
}

/// Its outline, its tyres and what it can climb.
void measure(const EntityDef& def, driver::Car& car) {
    const Vec3 reach = max(def.hull.max - def.body->mass.center, def.body->mass.center - def.hull.min);
    car.half_length = reach.z;
    car.half_width = reach.x;
    car.floor = def.hull.min.y;
    for (const Bounds& wheel : def.wheel_boxes) {
        car.floor = std::min(car.floor, wheel.min.y);
    }
    car.height = def.hull.max.y - car.floor;
    if (const VehicleDesc* desc = def.vehicle()) {
        car.tire_friction = desc->tire_friction * std::ranges::min(desc->axles, {}, &AxleDesc::grip).grip;
        car.step = std::max(car.step, (desc->tracks ? 2.3f : 0.75f) * half_extents(def.wheel_boxes.front()).y);
    }
}

} // namespace

Result<driver::Car> driven_car(const VehicleDesc& desc) {
    if (!vehicle::is_powered(desc)) {
        return fail(ErrorCode::component, "", "needs a vehicle that has a driven axle");
    }
    if (desc.tracks) {
        return driven_on_tracks(desc);
    }
    const std::optional<vehicle::Bicycle> bicycle = vehicle::bicycle_of(desc);
    if (!bicycle) {
        return fail(ErrorCode::component, "", "needs a vehicle that turns the way that it is steered");
    }
    return driver::Car{bicycle->wheelbase, bicycle->rear_arm, desc.steer_lock, vehicle::full_braking(desc)};
}

Status compile_route(EntityDef& def) {
    if (!def.is_car()) {
        return fail(ErrorCode::component, "PathDriver", "needs a Vehicle or a CarDrive on the same entity");
    }
    const VehicleDesc* vehicle = def.vehicle();
    CRUMPLE_TRY_ASSIGN(
        def.car, within("PathDriver", vehicle ? driven_car(*vehicle) : driven_arcade_car(*def.components.car_drive)));
    measure(def, def.car);
    if (!def.components.path_driver->points.empty()) {
        def.route.emplace(*def.components.path_driver, driver::tightest_radius(def.car), def.car.most_cornering);
    }
    return {};
}

bool same_path(const EntityDef& a, const EntityDef& b) {
    const std::optional<PathDriver>& one = a.components.path_driver;
    const std::optional<PathDriver>& other = b.components.path_driver;
    return one && other && one->loop == other->loop && one->corner_cut == other->corner_cut &&
           one->avoid == other->avoid && one->points == other->points;
}

} // namespace crumple::world
