#include "control/command.hpp"
#include "world/limits.hpp"

namespace crumple::control {
namespace {

struct ArcadeInputParams {
    Entity entity;
    std::optional<float> throttle, brake, steer, handbrake;
    std::optional<bool> analog;

    static Type table() {
        using T = ArcadeInputParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::throttle>("throttle", "", {-1, 1}, "Negative reverses, after braking to a stop."),
                         field<&T::brake>("brake", "", fraction, "The brake pedal."),
                         field<&T::steer>("steer", "", {-1, 1}, "Positive turns right."),
                         field<&T::handbrake>("handbrake", "", fraction, "It starts a slide."),
                         field<&T::analog>("analog", "True for a stick, which is followed directly. Keys are ramped."));
    }
};

Status arcade_input(Session& session, const ArcadeInputParams& params) {
    CRUMPLE_TRY_ASSIGN(VehicleInput held, session.world->input(params.entity));
    held.throttle = params.throttle.value_or(held.throttle);
    held.brake = params.brake.value_or(held.brake);
    held.steer = params.steer.value_or(held.steer);
    held.handbrake = params.handbrake.value_or(held.handbrake);
    held.analog = params.analog.value_or(held.analog);
    return session.world->set_input(params.entity, held);
}

struct KeysParams {
    bool up = false, down = false, left = false, right = false, handbrake = false;

    static Type table() {
        using T = KeysParams;
        return record<T>("", field<&T::up>("up", "Accelerates."), field<&T::down>("down", "Brakes, and then reverses."),
                         field<&T::left>("left", "Steers left."), field<&T::right>("right", "Steers right."),
                         field<&T::handbrake>("handbrake", "Starts a slide."));
    }
};

Status keys(Session& session, const KeysParams& params) {
    const auto axis = [](bool plus, bool minus) { return static_cast<float>(plus) - static_cast<float>(minus); };
    return session.world->set_keyboard_input({.throttle = axis(params.up, params.down),
                                              .brake = axis(params.up && params.down, false),
                                              .steer = axis(params.right, params.left),
                                              .handbrake = axis(params.handbrake, false)});
}

struct NudgeParams {
    Entity entity;
    float dx = 0, dz = 0, dvx = 0, dvz = 0;

    static Type table() {
        using T = NudgeParams;
        return record<T>("", entity_row<&T::entity>(),
                         field<&T::dx>("dx", "m", world::nudge_range, "Added to its position."),
                         field<&T::dz>("dz", "m", world::nudge_range, "The same along Z."),
                         field<&T::dvx>("dvx", "m/s", world::velocity_range, "Added to its velocity."),
                         field<&T::dvz>("dvz", "m/s", world::velocity_range, "The same along Z."));
    }
};

Status nudge(Session& session, const NudgeParams& params) {
    return session.world->nudge(params.entity, {params.dx, 0, params.dz}, {params.dvx, 0, params.dvz});
}

} // namespace

CommandGroup arcade_commands() {
    return {
        "Arcade cars",
        {command<arcade_input>(
             "space3d.arcade.input", Effect::changes_world,
             "Sets the controls that are given, and holds the rest. It goes on working once the car has "
             "become a Vehicle."),
         command<keys>("space3d.arcade.keys", Effect::changes_world,
                       "Says which keys are down, for every CarDrive that is keyboard_controlled."),
         command<nudge>("carDrive.nudge", Effect::changes_world, "Moves an arcade car, and adds to its velocity.")}};
}

} // namespace crumple::control
