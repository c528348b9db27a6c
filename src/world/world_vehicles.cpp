// A world's calls about vehicles.
#include "core/elementary.hpp"
#include "core/error.hpp"
#include "vehicle/telemetry.hpp"
#include "world/bodies.hpp"
#include "world/drivers.hpp"
#include "world/editing.hpp"
#include "world/fields.hpp"
#include "world/health.hpp"
#include "world/joints.hpp"
#include "world/traffic.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

using world::Index;

bool is_car(const world::Simulation& sim, Entity entity) {
    return sim.state.traffic.has(entity) || (sim.exists(entity) && sim.object(entity.index).vehicle);
}

Result<vehicle::Slot> resolve_vehicle(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    if (!sim.object(index).vehicle) {
        return fail(ErrorCode::component, "", "'{}' has no Vehicle", sim.record(index).name);
    }
    return *sim.object(index).vehicle;
}

Status check_car(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, resolve(sim, entity));
    if (!is_car(sim, entity)) {
        return fail(ErrorCode::component, "", "'{}' has no Vehicle or CarDrive", sim.record(index).name);
    }
    return {};
}

/// The inputs of a whole fleet arrive every step, so the field table is walked only to explain a refusal.
bool is_plainly_valid(const VehicleInput& input) {
    const auto pedal = [](float x) { return x >= 0 && x <= 1; };
    return std::abs(input.throttle) <= 1 && std::abs(input.steer) <= 1 && pedal(input.brake) &&
           pedal(input.handbrake) && pedal(input.clutch) && input.shift == 0 && !input.gear;
}

Status check_input(const world::Simulation& sim, Entity entity, const VehicleInput& input) {
    CRUMPLE_TRY(check_car(sim, entity));
    CRUMPLE_TRY(validate(input));
    if (sim.state.traffic.has(entity.index)) {
        return {};
    }
    const vehicle::Slot slot = *sim.object(entity.index).vehicle;
    const auto gears = static_cast<int>(sim.state.fleet[slot].blueprint->constants.car.engine.gear_count[slot.lane]);
    if (input.gear.value_or(0) > gears) {
        return fail(ErrorCode::range, "gear", "must be from -1 to {} on this vehicle, not {}", gears, *input.gear);
    }
    return {};
}

/// How high the origin is when the lowest wheel just touches the ground.
float unloaded_height(const VehicleDesc& desc) {
    float height = -3e38f;
    for (const AxleDesc& axle : desc.axles) {
        height = std::max(height, axle.suspension_rest.value_or(desc.suspension_rest) +
                                      axle.wheel_radius.value_or(desc.wheel_radius) - axle.height);
    }
    return height;
}

/// On the first thing under a vehicle that is not itself loose, or where it is when there is nothing.
Vec3 place_on_ground(const world::Simulation& sim, Index index) {
    if (sim.state.traffic.has(index)) {
        return resting_position(sim.state.traffic[index], sim.state.traffic.handling(index));
    }
    const Vec3 position = sim.scene->motion(index).pose.position;
    Ray ray{{position.x, sim.scene->bounds(index).max.y, position.z}};
    while (const auto hit = sim.scene->cast_ray(ray)) {
        if (sim.scene->def(hit->body).kind != BodyKind::dynamic) {
            return hit->point + Vec3{0, unloaded_height(*sim.record(index).vehicle()), 0};
        }
        ray.origin.y = std::nextafter(hit->point.y - 0.01f, -3e38f);
    }
    return position;
}

void restart(world::Simulation& sim, Index index, const Pose& pose, bool repair) {
    if (repair) {
        world::repair(sim, index);
    }
    sim.state.episodes.forget(index);
    move_body(sim, index, {pose});
    if (const std::optional<vehicle::Slot> slot = sim.object(index).vehicle) {
        vehicle::start(sim.state.fleet[*slot], slot->lane);
    }
    apply_wear(sim, index);
}

} // namespace

Status World::set_input(Entity vehicle, const VehicleInput& input) {
    CRUMPLE_TRY(check_input(*simulation_, vehicle, input));
    return set_inputs(std::span(&vehicle, 1), std::span(&input, 1));
}

Status World::set_inputs(std::span<const Entity> vehicles, std::span<const VehicleInput> inputs) {
    world::Simulation& sim = *simulation_;
    if (vehicles.size() != inputs.size()) {
        return fail(ErrorCode::range, "inputs", "has {} entries for {} vehicles", inputs.size(), vehicles.size());
    }
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        if (!is_car(sim, vehicles[i]) || !is_plainly_valid(inputs[i])) {
            CRUMPLE_TRY(within(fmt::format("[{}]", i), check_input(sim, vehicles[i], inputs[i])));
        }
    }
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        give_input(sim, vehicles[i].index, inputs[i]);
    }
    return {};
}

Result<VehicleInput> World::input(Entity vehicle) const {
    CRUMPLE_TRY(check_car(*simulation_, vehicle));
    return held_input(*simulation_, vehicle.index);
}

Result<Telemetry> World::telemetry(Entity vehicle) const {
    CRUMPLE_TRY(check_car(*simulation_, vehicle));
    Telemetry one;
    CRUMPLE_TRY(telemetry(std::span(&vehicle, 1), std::span(&one, 1)));
    return one;
}

Status World::telemetry(std::span<const Entity> vehicles, std::span<Telemetry> telemetry) const {
    const FloatMode mode;
    const world::Simulation& sim = *simulation_;
    if (vehicles.size() != telemetry.size()) {
        return fail(ErrorCode::range, "telemetry", "has room for {}, and there are {} vehicles", telemetry.size(),
                    vehicles.size());
    }
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        if (!is_car(sim, vehicles[i])) {
            return within(fmt::format("[{}]", i), check_car(sim, vehicles[i]).error());
        }
        if (const std::optional<vehicle::Slot> slot = sim.object(vehicles[i].index).vehicle) {
            read_telemetry(sim.state.fleet[*slot], slot->lane, sim.scene->motion(vehicles[i].index), telemetry[i]);
        } else {
            read_arcade_telemetry(sim, vehicles[i].index, telemetry[i]);
        }
    }
    return {};
}

Status World::tune(Entity vehicle, const VehicleDesc& desc) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const vehicle::Slot slot, resolve_vehicle(sim, vehicle));
    const world::RecordPtr before = sim.object(vehicle.index).record;
    CRUMPLE_TRY(check_owned(sim, vehicle.index));
    CRUMPLE_TRY(validate(desc));
    CRUMPLE_TRY(read_tire_files(desc, sim.library));
    CRUMPLE_TRY(vehicle::check_same_layout(*before->vehicle(), desc));
    Components components = before->components;
    components.vehicle->overrides = desc;
    CRUMPLE_TRY_ASSIGN(const world::RecordPtr record, make_record(before->name, std::move(components), sim.library));

    sim.edit(vehicle.index).record = record;
    sim.state.fleet.tune(slot, desc, record->tire_files);
    sim.scene->wake(vehicle.index);
    return {};
}

Status World::reset(Entity vehicle, const VehicleReset& reset) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY(check_car(sim, vehicle));
    CRUMPLE_TRY(check_owned(sim, vehicle.index));
    CRUMPLE_TRY(validate(reset));
    if (reset.rotation && reset.yaw) {
        return fail(ErrorCode::range, "yaw", "cannot be given together with rotation");
    }
    const Index index = vehicle.index;
    const Vec3 nose = motion_of(sim, index).pose.rotation * Vec3{0, 0, 1};
    const Quat upright = rotation_about({0, 1, 0}, reset.yaw.value_or(math::atan2(nose.x, nose.z)));
    const Pose pose{reset.position ? *reset.position : place_on_ground(sim, index),
                    normalized(reset.rotation.value_or(upright))};

    for (const auto& [member, place] : train_of(sim, index)) {
        const Pose hitched{pose * place.position, normalized(pose.rotation * place.rotation)};
        restart(sim, member, member == index ? pose : hitched, reset.repair);
    }
    seat_driver(sim, index, !reset.position);
    return {};
}

} // namespace crumple
