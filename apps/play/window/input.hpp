// Keys, the mouse and a gamepad, turned into controls, looks and actions.
#pragma once

#include "../cameras.hpp"
#include "../controls.hpp"

#include <SDL3/SDL_events.h>

#include <bitset>

namespace crumple::play {

enum class Action {
    pause,
    step_back,
    step_forward,
    slow_motion,
    replay,
    reset,
    repair,
    restart,
    next_vehicle,
    next_camera,
    shift_up,
    shift_down,
    colliders, ///< These five are in the order of `Overlay`.
    contacts,
    tire_forces,
    beam_strain,
    flooding,
    help,
    plots,
    tuning,
    instruments,
    save,
    mute,
    full_screen,
    quit,
};

struct Binding {
    Action action;
    SDL_Scancode key;
    SDL_GamepadButton button;
    std::string_view key_name, button_name, help;
};

std::span<const Binding> bindings();
const Binding& binding_of(Action action);

/// The input of one frame.
struct FrameInput {
    Controls controls;
    CameraInput camera_input;
    std::vector<Action> actions;
};

class Input {
public:
    /// It takes gamepads as they are plugged in, and listens to the one that was used last.
    void handle(const SDL_Event& event);
    /// A key that went down and up again since the last call counts as held. With `flying`, W, A, S, D, Q and E move
    /// the camera, and the arrows still drive.
    FrameInput take(float seconds, bool flying);

private:
    struct Close {
        void operator()(SDL_Gamepad* pad) const { SDL_CloseGamepad(pad); }
    };

    void handle_key(const SDL_KeyboardEvent& key);
    void handle_gamepad(const SDL_Event& event);
    void read_gamepad(float seconds, bool flying);

    std::bitset<SDL_SCANCODE_COUNT> held_, pressed_;
    std::vector<std::unique_ptr<SDL_Gamepad, Close>> pads_; ///< The one in use is last.
    FrameInput frame_input_;
};

} // namespace crumple::play
