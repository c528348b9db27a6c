// A gamepad, through one of SDL's virtual joysticks. The keyboard and the speaker are tested in a window.
#include "play/player.hpp"
#include "play/window/input.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

namespace crumple::test {
namespace {

using namespace play;

class PlayGamepad : public testing::Test {
protected:
    void SetUp() override {
        // Any real gamepad, and the desktop's message bus, stay out of it.
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678");
        for (const char* const bus : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"}) {
            SDL_setenv_unsafe(bus, "disabled:", 1);
        }
        ASSERT_TRUE(SDL_Init(SDL_INIT_GAMEPAD)) << SDL_GetError();
        SDL_VirtualJoystickDesc desc;
        SDL_INIT_INTERFACE(&desc);
        desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
        desc.vendor_id = 0x1234;
        desc.product_id = 0x5678;
        desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
        desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
        id = SDL_AttachVirtualJoystick(&desc);
        pad = SDL_OpenJoystick(id);
        ASSERT_NE(pad, nullptr) << SDL_GetError();
        frame_input();
    }

    void TearDown() override {
        input = {};
        SDL_Quit();
    }

    FrameInput frame_input() {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            input.handle(event);
        }
        return input.take(0.1f, false);
    }

    /// From −1 to 1, which for a trigger is from released to pressed.
    void move(SDL_GamepadAxis axis, float share) const {
        SDL_SetJoystickVirtualAxis(pad, axis, static_cast<Sint16>(share * SDL_JOYSTICK_AXIS_MAX));
    }

    SDL_JoystickID id = 0;
    SDL_Joystick* pad = nullptr;
    Input input;
};

TEST_F(PlayGamepad, a_trigger_and_a_stick_drive_the_car_by_degrees) {
    move(SDL_GAMEPAD_AXIS_LEFTX, 0.1f);
    EXPECT_TRUE(frame_input().controls.is_idle()) << "a stick that rests off its middle";

    move(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 0);
    move(SDL_GAMEPAD_AXIS_LEFTX, 0.6f);
    Player player(sample("car-crash"));
    player.hold(frame_input().controls, 3);
    EXPECT_NEAR(player->readings().car->throttle, 0.5f, 0.05f);
    EXPECT_THAT(player->readings().car->steer, testing::AllOf(testing::Gt(0.2f), testing::Lt(0.6f)));
    EXPECT_GT(player.position().z, 3);
    EXPECT_LT(player.position().x, -0.3f); // To the right.
}

TEST_F(PlayGamepad, a_button_acts_once_however_long_it_is_held) {
    SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_START, true);
    EXPECT_THAT(frame_input().actions, testing::ElementsAre(Action::pause));
    EXPECT_THAT(frame_input().actions, testing::IsEmpty());
}

TEST_F(PlayGamepad, pulling_it_out_lets_go_of_the_throttle) {
    move(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 1);
    EXPECT_NEAR(frame_input().controls.forward, 1, 1e-3f);
    SDL_DetachVirtualJoystick(id);
    EXPECT_TRUE(frame_input().controls.is_idle());
}

} // namespace
} // namespace crumple::test
