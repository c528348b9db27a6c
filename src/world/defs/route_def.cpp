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

} // namespace

Result<driver::Car> driven_car(const VehicleDesc& desc) {
    if (!vehicle::is_powered(desc)) {
        return fail(ErrorCode::component, "", "needs a vehicle that has a driven axle");
    }
    if (desc.tracks) {
        return fail(ErrorCode::component, "", "needs a steered axle, and a tracked vehicle has none");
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
    const Vec3 reach = max(def.hull.max - def.body->mass.center, def.body->mass.center - def.hull.min);
    def.car.half_length = reach.z;
    def.car.half_width = reach.x;
    if (!def.components.path_driver->points.empty()) {
        def.route.emplace(*def.components.path_driver, driver::tightest_radius(def.car));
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
