#include "control/command.hpp"
#include "control/components.hpp"

namespace crumple::control {
namespace {

struct InputParams {
    Entity entity;
    Patch<VehicleInput> input;

    static Type table() {
        return record<InputParams>("", entity_row<&InputParams::entity>(), fields_of<&InputParams::input>());
    }
};

Status input(Session& session, const InputParams& params) {
    CRUMPLE_TRY_ASSIGN(const VehicleInput held, session.world->input(params.entity));
    CRUMPLE_TRY_ASSIGN(const VehicleInput changed, patched({}, params.input.json, held));
    return session.world->set_input(params.entity, changed);
}

struct TelemetryResult {
    Telemetry telemetry;
    std::uint64_t frame = 0;
    std::optional<DamageState> damage;

    static Type table() {
        using T = TelemetryResult;
        return record<T>("", fields_of<&T::telemetry>(), field<&T::frame>("frame", "The steps so far."),
                         field<&T::damage>("damage", "When the vehicle has VehicleDamage."));
    }
};

Result<TelemetryResult> telemetry(Session& session, const EntityParams& params) {
    CRUMPLE_TRY_ASSIGN(Telemetry found, session.world->telemetry(params.entity));
    Result<DamageState> damage = session.world->damage(params.entity);
    return TelemetryResult{std::move(found), session.world->frame(),
                           damage ? std::optional(*std::move(damage)) : std::nullopt};
}

struct TuneParams {
    Entity entity;
    Patch<VehicleDesc> patch;

    static Type table() {
        using T = TuneParams;
        return record<T>(
            "", entity_row<&T::entity>(),
            field<&T::patch>("patch", "A merge patch of its description; null goes back to the preset.").required());
    }
};

Status tune(Session& session, const TuneParams& params) {
    World& world = *session.world;
    CRUMPLE_TRY_ASSIGN(const Components components, world.components(params.entity));
    if (!components.vehicle) {
        return world.tune(params.entity, {}); // It words the refusal.
    }
    const Vehicle& vehicle = *components.vehicle;
    const VehicleDesc preset = vehicle_preset(vehicle.preset);
    CRUMPLE_TRY_ASSIGN(const VehicleDesc desc,
                       within("patch", patched_vehicle(session.context(), params.patch.json,
                                                       vehicle.overrides.value_or(preset), preset, vehicle.preset)));
    return within("patch", world.tune(params.entity, desc));
}

struct ResetParams {
    Entity entity;
    VehicleReset reset;

    static Type table() {
        return record<ResetParams>("", entity_row<&ResetParams::entity>(), fields_of<&ResetParams::reset>());
    }
};

Status reset(Session& session, const ResetParams& params) { return session.world->reset(params.entity, params.reset); }

} // namespace

CommandGroup vehicle_commands() {
    return {"Vehicles",
            {command<input>("space3d.vehicle.input", Effect::changes_world,
                            "Sets the controls that are given, and holds the rest as they are."),
             command<telemetry>("space3d.vehicle.telemetry", Effect::reads, "Gives what the vehicle is doing."),
             command<tune>("space3d.vehicle.tune", Effect::changes_world,
                           "Changes a vehicle as it drives. Its wheels, chassis and mass have to stay as they are."),
             command<reset>("space3d.vehicle.reset", Effect::changes_world, "Puts a vehicle upright and at rest.")}};
}

} // namespace crumple::control
