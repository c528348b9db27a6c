// A world's calls about vehicles.
#include "core/elementary.hpp"
#include "core/error.hpp"
#include "world/api/arguments.hpp"
#include "world/defs/compile.hpp"
#include "world/defs/torn_def.hpp"
#include "world/fields.hpp"
#include "world/simulation.hpp"

#include <fmt/format.h>

namespace crumple {
namespace {

using world::Index;

Status check_car(const world::Simulation& sim, Entity entity) {
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(entity));
    if (!sim.cars.has(entity)) {
        return fail(ErrorCode::component, "", "'{}' has no Vehicle or CarDrive", sim.entities.def(index).name);
    }
    return {};
}

/// The inputs of a whole fleet arrive every step, so the field table is walked only to explain a refusal.
bool passes_quick_check(const VehicleInput& input) {
    const auto pedal = [](float x) { return x >= 0 && x <= 1; };
    return std::abs(input.throttle) <= 1 && std::abs(input.steer) <= 1 && pedal(input.brake) &&
           pedal(input.handbrake) && pedal(input.clutch) && input.shift == 0 && !input.gear;
}

Status check_input(const world::Simulation& sim, Entity entity, const VehicleInput& input) {
    CRUMPLE_TRY(check_car(sim, entity));
    CRUMPLE_TRY(validate(input));
    return sim.cars.check_input(entity.index, input);
}

void reset_car(world::Simulation& sim, Index index, const Pose& pose, bool repair) {
    if (repair) {
        sim.editor.repair(index);
    }
    sim.state.damage.episodes.forget(index);
    sim.bodies.move(index, {pose});
    sim.wading.drain(index);
    sim.vehicles.restart(index);
    sim.cars.apply_damage_effects(index);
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
        if (!sim.cars.has(vehicles[i]) || !passes_quick_check(inputs[i])) {
            CRUMPLE_TRY(within(fmt::format("[{}]", i), check_input(sim, vehicles[i], inputs[i])));
        }
    }
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        sim.cars.set_input(vehicles[i].index, inputs[i]);
    }
    return {};
}

Status World::set_keyboard_input(const VehicleInput& input) {
    CRUMPLE_TRY(validate(input));
    simulation_->arcade.set_keyboard_input(input);
    return {};
}

Result<VehicleInput> World::input(Entity vehicle) const {
    CRUMPLE_TRY(check_car(*simulation_, vehicle));
    return simulation_->cars.input(vehicle.index);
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
    CRUMPLE_TRY(world::check_room("telemetry", telemetry.size(), "vehicles", vehicles.size()));
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        if (!sim.cars.has(vehicles[i])) {
            return within(fmt::format("[{}]", i), check_car(sim, vehicles[i]).error());
        }
        sim.cars.read_telemetry(vehicles[i].index, telemetry[i]);
    }
    return {};
}

Status World::tune(Entity vehicle, const VehicleDesc& desc) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY_ASSIGN(const Index index, sim.entities.resolve(vehicle));
    if (!sim.vehicles.has(index)) {
        return fail(ErrorCode::component, "", "'{}' has no Vehicle", sim.entities.def(index).name);
    }
    const world::DefPtr before = sim.entities.shared_def(vehicle.index);
    CRUMPLE_TRY(sim.entities.check_owned(vehicle.index));
    CRUMPLE_TRY(sim.entities.check_not_torn_off(index));
    CRUMPLE_TRY(validate(desc));
    CRUMPLE_TRY_ASSIGN(const vehicle::TireFiles files, read_tire_files(desc, sim.assets));
    CRUMPLE_TRY(world::check_tire_files(desc, files));
    CRUMPLE_TRY(vehicle::check_same_layout(*before->vehicle(), desc));
    Components components = before->components;
    components.vehicle->overrides = desc;
    CRUMPLE_TRY_ASSIGN(const world::DefPtr def, world::compile(before->name, std::move(components), sim.assets));

    sim.entities.redefine(index, torn_like(def, *before));
    sim.vehicles.tune(index);
    sim.editor.apply_layers(index);
    return {};
}

Status World::reset(Entity vehicle, const VehicleReset& reset) {
    const FloatMode mode;
    world::Simulation& sim = *simulation_;
    CRUMPLE_TRY(check_car(sim, vehicle));
    CRUMPLE_TRY(sim.entities.check_owned(vehicle.index));
    CRUMPLE_TRY(reset.repair ? sim.entities.check_not_torn_off(vehicle.index) : Status());
    CRUMPLE_TRY(validate(reset));
    if (reset.rotation && reset.yaw) {
        return fail(ErrorCode::range, "yaw", "cannot be given together with rotation");
    }
    const Index index = vehicle.index;
    const Vec3 nose = sim.motions.pose(index).rotation * Vec3{0, 0, 1};
    const Quat upright = rotation_about({0, 1, 0}, reset.yaw.value_or(math::atan2(nose.x, nose.z)));
    const Pose pose{reset.position ? *reset.position : sim.cars.place_on_ground(index),
                    normalized(reset.rotation.value_or(upright))};

    for (const auto& [member, place] : sim.joints.train_of(index)) {
        const Pose hitched{pose * place.position, normalized(pose.rotation * place.rotation)};
        reset_car(sim, member, member == index ? pose : hitched, reset.repair);
    }
    sim.drivers.update(index, !reset.position);
    return {};
}

} // namespace crumple
