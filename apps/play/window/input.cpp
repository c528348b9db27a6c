#include "input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace crumple::play {
namespace {

constexpr SDL_GamepadButton no_button = SDL_GAMEPAD_BUTTON_INVALID;

// Keys go by their place, and are named as on a US keyboard.
constexpr std::array<Binding, 25> table{{
    {Action::pause, SDL_SCANCODE_P, SDL_GAMEPAD_BUTTON_START, "P", "Start", "Pause"},
    {Action::step_back, SDL_SCANCODE_COMMA, SDL_GAMEPAD_BUTTON_DPAD_LEFT, ",", "Left", "One step back"},
    {Action::step_forward, SDL_SCANCODE_PERIOD, SDL_GAMEPAD_BUTTON_DPAD_RIGHT, ".", "Right", "One step on"},
    {Action::slow_motion, SDL_SCANCODE_M, SDL_GAMEPAD_BUTTON_DPAD_DOWN, "M", "Down", "Slow motion"},
    {Action::replay, SDL_SCANCODE_V, SDL_GAMEPAD_BUTTON_DPAD_UP, "V", "Up", "Replay the crash"},
    {Action::reset, SDL_SCANCODE_R, SDL_GAMEPAD_BUTTON_EAST, "R", "B", "Reset"},
    {Action::repair, SDL_SCANCODE_T, SDL_GAMEPAD_BUTTON_WEST, "T", "X", "Repair"},
    {Action::restart, SDL_SCANCODE_BACKSPACE, SDL_GAMEPAD_BUTTON_BACK, "Backspace", "Back", "Start again"},
    {Action::next_vehicle, SDL_SCANCODE_TAB, SDL_GAMEPAD_BUTTON_RIGHT_STICK, "Tab", "R stick", "Next vehicle"},
    {Action::next_camera, SDL_SCANCODE_C, SDL_GAMEPAD_BUTTON_NORTH, "C", "Y", "Next camera"},
    {Action::shift_up, SDL_SCANCODE_E, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, "E", "RB", "Gear up, or rise"},
    {Action::shift_down, SDL_SCANCODE_Q, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, "Q", "LB", "Gear down, or sink"},
    {Action::colliders, SDL_SCANCODE_1, no_button, "1", "", "Colliders"},
    {Action::contacts, SDL_SCANCODE_2, no_button, "2", "", "Contacts"},
    {Action::tire_forces, SDL_SCANCODE_3, no_button, "3", "", "Tyre forces"},
    {Action::beam_strain, SDL_SCANCODE_4, no_button, "4", "", "Beam strain"},
    {Action::flooding, SDL_SCANCODE_5, no_button, "5", "", "Flooding"},
    {Action::help, SDL_SCANCODE_F1, no_button, "F1", "", "Help"},
    {Action::plots, SDL_SCANCODE_F2, no_button, "F2", "", "Plots"},
    {Action::tuning, SDL_SCANCODE_F3, no_button, "F3", "", "Tuning"},
    {Action::instruments, SDL_SCANCODE_F4, no_button, "F4", "", "Hide the instruments"},
    {Action::save, SDL_SCANCODE_F5, no_button, "F5", "", "Save the tuning"},
    {Action::mute, SDL_SCANCODE_N, no_button, "N", "", "Mute"},
    {Action::full_screen, SDL_SCANCODE_F11, no_button, "F11", "", "Full screen"},
    {Action::quit, SDL_SCANCODE_ESCAPE, no_button, "Esc", "", "Quit"},
}};

/// Zero around the middle, where a stick never quite returns to, and finer near it than at the ends.
float shaped(Sint16 axis, float dead_zone, float curve) {
    const float share = std::clamp(
        (std::abs(static_cast<float>(axis)) / SDL_JOYSTICK_AXIS_MAX - dead_zone) / (1 - dead_zone), 0.0f, 1.0f);
    return axis < 0 && share > 0 ? -std::pow(share, curve) : std::pow(share, curve);
}

} // namespace

std::span<const Binding> bindings() { return table; }
const Binding& binding_of(Action action) { return *std::ranges::find(table, action, &Binding::action); }

void Input::handle(const SDL_Event& event) {
    constexpr float radians_per_pixel = 0.006f;
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: handle_key(event.key); break;
    case SDL_EVENT_MOUSE_MOTION:
        if (event.motion.state != 0) {
            frame_input_.camera_input.turn.x += event.motion.xrel * radians_per_pixel;
            frame_input_.camera_input.turn.y += event.motion.yrel * radians_per_pixel;
        }
        break;
    case SDL_EVENT_MOUSE_WHEEL: frame_input_.camera_input.zoom += event.wheel.y; break;
    case SDL_EVENT_QUIT: frame_input_.actions.push_back(Action::quit); break;
    default: handle_gamepad(event);
    }
}

void Input::handle_key(const SDL_KeyboardEvent& key) {
    held_[key.scancode] = key.down;
    pressed_[key.scancode] = pressed_[key.scancode] || key.down;
    if (const auto bound = std::ranges::find(table, key.scancode, &Binding::key); key.down && bound != table.end()) {
        if (!key.repeat || bound->action == Action::step_back || bound->action == Action::step_forward) {
            frame_input_.actions.push_back(bound->action);
        }
    }
}

void Input::handle_gamepad(const SDL_Event& event) {
    const auto put_last = [&](SDL_JoystickID id) {
        return std::ranges::stable_partition(pads_, [&](const auto& pad) { return SDL_GetGamepadID(pad.get()) != id; });
    };
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
        if (SDL_Gamepad* pad = SDL_OpenGamepad(event.gdevice.which)) {
            pads_.emplace_back(pad);
        }
    } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
        pads_.erase(put_last(event.gdevice.which).begin(), pads_.end());
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION && std::abs(event.gaxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) {
        put_last(event.gaxis.which);
    } else if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN) {
        put_last(event.gbutton.which);
        const auto button = static_cast<SDL_GamepadButton>(event.gbutton.button);
        if (const auto bound = std::ranges::find(table, button, &Binding::button); bound != table.end()) {
            frame_input_.actions.push_back(bound->action);
        }
    }
}

void Input::read_gamepad(float seconds, bool flying) {
    constexpr float radians_per_second = 2.5f;
    SDL_Gamepad* const pad = pads_.back().get();
    const auto stick = [&](SDL_GamepadAxis axis) { return shaped(SDL_GetGamepadAxis(pad, axis), 0.15f, 1.5f); };
    const auto trigger = [&](SDL_GamepadAxis axis) { return shaped(SDL_GetGamepadAxis(pad, axis), 0.04f, 1); };
    const auto button = [&](SDL_GamepadButton which) { return SDL_GetGamepadButton(pad, which) ? 1.0f : 0.0f; };
    const Controls controls{.forward = trigger(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER),
                            .backward = trigger(SDL_GAMEPAD_AXIS_LEFT_TRIGGER),
                            .steer = stick(SDL_GAMEPAD_AXIS_LEFTX),
                            .handbrake = button(SDL_GAMEPAD_BUTTON_SOUTH),
                            .rise =
                                button(SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER) - button(SDL_GAMEPAD_BUTTON_LEFT_SHOULDER),
                            .analog = true};
    CameraInput& camera_input = frame_input_.camera_input;
    camera_input.turn.x += stick(SDL_GAMEPAD_AXIS_RIGHTX) * radians_per_second * seconds;
    camera_input.turn.y += stick(SDL_GAMEPAD_AXIS_RIGHTY) * radians_per_second * seconds;
    if (flying && camera_input.fly == Vec3{}) {
        camera_input.fly = {-controls.steer, controls.rise, -stick(SDL_GAMEPAD_AXIS_LEFTY)};
    } else if (frame_input_.controls.is_idle() && !controls.is_idle()) {
        frame_input_.controls = controls;
    }
}

FrameInput Input::take(float seconds, bool flying) {
    const auto keys = held_ | std::exchange(pressed_, {});
    const auto key = [&](SDL_Scancode code) { return keys[code] ? 1.0f : 0.0f; };
    const auto either = [&](SDL_Scancode letter, SDL_Scancode other) {
        return std::max(flying ? 0 : key(letter), key(other));
    };
    frame_input_.controls = {
        .forward = either(SDL_SCANCODE_W, SDL_SCANCODE_UP),
        .backward = either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN),
        .steer = either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
        .handbrake = key(SDL_SCANCODE_SPACE),
        .rise = either(SDL_SCANCODE_E, SDL_SCANCODE_PAGEUP) - either(SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN)};
    if (flying) {
        frame_input_.camera_input.fly = {key(SDL_SCANCODE_A) - key(SDL_SCANCODE_D),
                                         key(SDL_SCANCODE_E) - key(SDL_SCANCODE_Q),
                                         key(SDL_SCANCODE_W) - key(SDL_SCANCODE_S)};
        std::erase_if(frame_input_.actions,
                      [](Action action) { return action == Action::shift_up || action == Action::shift_down; });
    }
    if (!pads_.empty()) {
        read_gamepad(seconds, flying);
    }
    return std::exchange(frame_input_, {});
}

} // namespace crumple::play
