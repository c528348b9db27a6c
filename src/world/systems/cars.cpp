#include "world/systems/cars.hpp"

#include "core/elementary.hpp"
#include "models/arcade/handling.hpp"
#include "models/vehicle/bicycle.hpp"
#include "models/vehicle/telemetry.hpp"

namespace crumple::world {
namespace {

constexpr float bent_camber = -0.2f; // rad

/// How high the origin is when the lowest wheel just touches the ground.
float unloaded_height(const VehicleDesc& desc) {
    float height = -3e38f;
    for (const AxleDesc& axle : desc.axles) {
        height = std::max(height, axle.suspension_rest.value_or(desc.suspension_rest) +
                                      axle.wheel_radius.value_or(desc.wheel_radius) - axle.height);
    }
    return height;
}

/// How a structure has carried a wheel's anchor from its place, and turned it.
void misalign(const EntityDef& def, const deform::Lattice& shape, std::size_t wheel, vehicle::WheelDamage& wear) {
    // Metal that folds beside an anchor turns further than the wheel that hangs from it.
    constexpr float max_toe = 0.1f;
    const Vec3 anchor = def.wheel_anchors[wheel];
    wear.shift = wheel_shift(def, shape, wheel);
    // The line from the wheel to the car's middle approximates its axle.
    const float lead = shape.displacement_at(anchor).z - shape.displacement_at({0, anchor.y, anchor.z}).z;
    wear.toe = anchor.x != 0 ? std::clamp(lead / anchor.x, -max_toe, max_toe) : 0;
}

void apply_vehicle_damage(const EntityDef& def, const BodyDamage& body, vehicle::Batch& batch, std::size_t lane) {
    vehicle::DamageEffects wear;
    std::vector<vehicle::WheelDamage> wheels;
    if (const DamageState* health = body.health.get()) {
        const DamageDesc& desc = *def.damage;
        wheels.reserve(health->wheels.size());
        for (const WheelHealth& wheel : health->wheels) {
            wheels.push_back({damage::remaining(wheel.tire, desc.wheel_grip_loss),
                              damage::remaining(wheel.suspension, desc.suspension_loss),
                              damage::remaining(wheel.suspension, desc.brake_loss), wheel.attached});
            wheels.back().camber = bent_camber * wheel.bend;
            wheels.back().is_flat = wheel.flat;
        }
        wear = {health->power, damage::remaining(health->body, -desc.drag_gain),
                damage::steering_pull(def.damage_target(), *health), wheels};
    }
    if (def.structure_params && body.lattice) {
        wheels.resize(def.wheel_anchors.size());
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            misalign(def, *body.lattice, i, wheels[i]);
        }
        wear.wheels = wheels;
    }
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        wheels[i].attached &= def.has_wheel(i);
    }
    wear.power = def.has_engine() ? wear.power : 0;
    vehicle::set_damage_effects(batch, lane, wear);
}

} // namespace

Vec3 wheel_shift(const EntityDef& def, const deform::Lattice& shape, std::size_t wheel) {
    // A wheel does not shorten as the metal around it does, so the lip of its arch that faces the nearer end of the car
    // drives it inwards.
    const Bounds& box = def.wheel_boxes[wheel];
    const bool is_in_front = center(box).z > center(def.hull).z;
    const float lip = shape.displacement_at({center(box).x, center(box).y, is_in_front ? box.max.z : box.min.z}).z;
    Vec3 shift = shape.displacement_at(def.wheel_anchors[wheel]);
    shift.z = is_in_front ? std::min(shift.z, lip) : std::max(shift.z, lip);
    return shift;
}

VehicleInput Cars::input(Index index) const {
    return vehicles.has(index) ? vehicle::input(vehicles.batch(index), vehicles.slot(index).lane)
                               : input_of(arcade.car(index).controls);
}

Status Cars::check_input(Index index, const VehicleInput& input) const {
    if (vehicles.has(index)) {
        const Lanes& gear_count = vehicles.batch(index).setup->constants.car.engine.gear_count;
        if (const auto gears = static_cast<int>(gear_count[vehicles.slot(index).lane]);
            input.gear.value_or(0) > gears) {
            return fail(ErrorCode::range, "gear", "must be from -1 to {} on this vehicle, not {}", gears, *input.gear);
        }
    }
    return {};
}

void Cars::set_input(Index index, const VehicleInput& input) {
    if (arcade.has(index)) {
        arcade.car(index).controls = arcade::controls_of(input);
    } else {
        vehicle::set_input(vehicles.batch(index), vehicles.slot(index).lane, input);
    }
}

void Cars::read_telemetry(Index index, Telemetry& telemetry) const {
    if (vehicles.has(index)) {
        vehicle::read_telemetry(vehicles.batch(index), vehicles.slot(index).lane, scene.motion(index), telemetry);
        for (WheelTelemetry& wheel : telemetry.wheels) {
            wheel.ground = wheel.ground ? entities.entity(wheel.ground.index) : Entity{};
        }
    } else {
        arcade.read_telemetry(index, telemetry);
    }
}

float Cars::steer_lock_at(Index index, float speed) const {
    const EntityDef& def = entities.def(index);
    return vehicles.has(index) ? vehicle::steer_lock_at(*def.vehicle(), speed)
                               : math::atan(def.car.wheelbase * full_curvature(def.arcade_build.handling, speed));
}

Vec3 Cars::place_on_ground(Index index) const {
    if (arcade.has(index)) {
        return resting_position(arcade.car(index), entities.def(index).arcade_build.handling);
    }
    const Vec3 position = scene.motion(index).pose.position;
    Ray ray{{position.x, scene.bounds(index).max.y, position.z}};
    while (const auto hit = scene.cast_ray(ray, {filter_of(scene.def(index))})) {
        if (scene.def(hit->body).kind != BodyKind::dynamic) {
            return hit->point + Vec3{0, unloaded_height(*entities.def(index).vehicle()), 0};
        }
        ray.origin.y = std::nextafter(hit->point.y - 0.01f, -3e38f);
    }
    return position;
}

void Cars::apply_damage_effects(Index index) {
    const BodyDamage& body = damage.bodies[index];
    if (arcade.has(index)) {
        arcade.car(index).power = body.health ? body.health->power : 1;
    } else if (vehicles.has(index)) {
        apply_vehicle_damage(entities.def(index), body, vehicles.batch(index), vehicles.slot(index).lane);
    }
}

} // namespace crumple::world
