#include "viewer.hpp"

#include "apps/effects/scenery.hpp"
#include "display.hpp"
#include "gui.hpp"
#include "io/json.hpp"
#include "speaker.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_timer.h>
#include <fmt/format.h>

namespace crumple::play {
namespace {

/// A line for each notice that whoever started the program may want to keep.
void report(const Notice& notice, Game& game, bool as_json) {
    if (as_json) {
        const Readings& now = game.readings();
        const Result<std::string> name = game.world().name(game.player());
        const auto [x, y, z] = now.state.position;
        Json line = Json::object();
        line.add("event", Json::string(notice.event))
            .add("text", Json::string(notice.text))
            .add("frame", Json{Json::Kind::number, std::to_string(game.world().frame())})
            .add("entity", name ? Json::string(*name) : Json())
            .add("position", Json::list().add(Json::number(x)).add(Json::number(y)).add(Json::number(z)))
            .add("speed", Json::number(length(now.state.linear_velocity)))
            .add("body_health", Json::number(now.damage ? now.damage->body : 1.0f));
        std::puts(to_line(line).c_str());
    } else if (notice.event == "crashed" || notice.event == "saved" || notice.event == "printed") {
        std::puts(notice.text.c_str());
    }
    std::fflush(stdout);
    if (notice.event == "error") {
        fmt::print(stderr, "crumple: {}\n", notice.text);
    }
}

class Viewer {
public:
    Viewer(Game& game, bool json, SDL_Window* window, render::Window& target)
        : game_(&game), json_(json), window_(window), target_(&target), gui_(window) {
        if (!speaker_.problem().empty()) {
            fmt::print(stderr, "crumple: playing without sound: {}\n", speaker_.problem());
        }
    }

    Status run() {
        std::uint64_t then = SDL_GetTicksNS();
        for (bool is_first = true; !quits_; is_first = false) {
            const std::uint64_t now = SDL_GetTicksNS();
            const auto seconds = static_cast<float>(static_cast<double>(now - std::exchange(then, now)) * 1e-9);
            listen(std::min(seconds, static_cast<float>(Clock::longest_frame)));
            CRUMPLE_TRY(draw(seconds));
            if (is_first) {
                notify({"started", ""});
                then = SDL_GetTicksNS(); // The first picture waits for the shaders.
            }
            // Without vsync, or with a hidden window, the loop would spin.
            constexpr std::uint64_t shortest_frame = 4'000'000; // ns
            SDL_DelayNS(shortest_frame - std::min(SDL_GetTicksNS() - now, shortest_frame));
        }
        notify({"closed", ""});
        return {};
    }

private:
    void notify(const Notice& notice) {
        messages_.add(notice);
        report(notice, *game_, json_);
    }

    void pass_on_notices() {
        for (const Notice& notice : game_->take_notices()) {
            if (notice.event == "replaying") {
                cameras_.move_to_side();
            }
            notify(notice);
        }
    }

    void listen(float seconds) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (!gui_.handle(event)) {
                input_.handle(event);
            }
        }
        FrameInput frame_input = input_.take(seconds, cameras_.mode() == CameraMode::free);
        frame_input.actions.insert(frame_input.actions.begin(), clicked_.begin(), clicked_.end());
        clicked_.clear();
        for (const Action action : frame_input.actions) {
            perform(action, frame_input.controls);
            pass_on_notices();
        }
        if (!frame_input.controls.is_idle() && !std::exchange(has_driven_, true)) {
            display_.help = false;
        }
        game_->advance(seconds, frame_input.controls);
        pass_on_notices();

        if (game_->timeline().is_live() && !game_->is_paused()) {
            cameras_.move_behind();
        }
        if (game_->take_cut()) {
            cameras_.cut();
        }
        cameras_.update(game_->subject(), frame_input.camera_input, seconds, [&](Vec3 from, Vec3 to) {
            const std::optional<RayHit> hit =
                effects::first_fixed(game_->world(), {from, to - from, length(to - from)});
            return hit ? 0.95f * hit->distance / length(to - from) : 1;
        });
        float loudest = 0;
        for (const ImpactCue& impact : game_->take_impacts()) {
            loudest = std::max(loudest, loudness_of(impact, cameras_.camera().position));
        }
        const float pace = game_->is_paused() || display_.muted ? 0 : game_->speed();
        speaker_.play(sound_params_of(game_->readings(), game_->is_electric(), pace), display_.muted ? 0 : loudest);
    }

    void perform(Action action, const Controls& controls) {
        Game& game = *game_;
        const auto flip = [](bool& flag) { flag = !flag; };
        switch (action) {
        case Action::pause: game.set_paused(!game.is_paused()); break;
        case Action::step_back:
            game.seek(static_cast<std::ptrdiff_t>(game.timeline().index()) - 1);
            notify({"stepped", ""});
            break;
        case Action::step_forward: game.step(controls); break;
        case Action::slow_motion: game.set_speed(game.speed() > 0.1f ? std::max(game.speed() / 4, 0.0625f) : 1); break;
        case Action::replay: game.replay_crash(); break;
        case Action::reset: game.reset(); break;
        case Action::repair: game.repair(); break;
        case Action::restart: game.restart(); break;
        case Action::next_vehicle: game.next_vehicle(); break;
        case Action::next_camera:
            cameras_.set_mode(static_cast<CameraMode>((static_cast<int>(cameras_.mode()) + 1) % 3));
            break;
        case Action::shift_up: game.shift(1); break;
        case Action::shift_down: game.shift(-1); break;
        case Action::colliders:
        case Action::contacts:
        case Action::tire_forces:
        case Action::beam_strain:
        case Action::flooding:
            flip(display_.overlays[static_cast<std::size_t>(action) - static_cast<std::size_t>(Action::colliders)]);
            break;
        case Action::help: flip(display_.help); break;
        case Action::plots:
            display_.plots = std::exchange(display_.help, false) || !display_.plots; // They share a place.
            break;
        case Action::tuning: flip(display_.tuning); break;
        case Action::instruments: flip(display_.instruments); break;
        case Action::save: game.save(); break;
        case Action::mute: flip(display_.muted); break;
        case Action::full_screen:
            SDL_SetWindowFullscreen(window_, (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) == 0);
            break;
        case Action::quit: quit(); break;
        }
    }

    void quit() {
        constexpr std::uint64_t patience = 7000; // ms
        quits_ = game_->tuning().is_saved() || SDL_GetTicks() < quit_deadline_;
        if (!quits_) {
            quit_deadline_ = SDL_GetTicks() + patience;
            notify({"error", "The tuning is not saved. F5 saves it, and quitting again drops it."});
        }
    }

    std::vector<Sign> signs_in_sight() const {
        const Vec3 eye = cameras_.camera().position;
        std::vector<Sign> signs = game_->level().signs;
        std::erase_if(signs, [&](const Sign& sign) {
            return effects::first_fixed(game_->world(), {eye, sign.place - eye, length(sign.place - eye)}).has_value();
        });
        return signs;
    }

    void draw_interface(float seconds) {
        DebugDraw debug_draw;
        const OverlayContext context{&game_->world(), game_->lag(), game_->player(),
                                     game_->timeline().present().contacts};
        for (std::size_t i = 0; i < overlay_count; ++i) {
            if (display_.overlays[i]) {
                draw_overlay(static_cast<Overlay>(i), context, debug_draw);
            }
        }
        draw_debug(debug_draw, display_.instruments ? signs_in_sight() : std::vector<Sign>(), cameras_.camera());
        if (!display_.instruments) {
            return;
        }
        draw_instruments(game_->readings());
        messages_.draw(*game_, seconds);
        draw_toolbar(display_, cameras_.mode(), clicked_);
        draw_timeline(*game_, clicked_);
        if (display_.help) {
            draw_help(display_, target_->adapter_name());
        } else if (display_.plots) {
            draw_plots(game_->timeline());
        }
        if (display_.tuning) {
            tuning_panel_.draw(*game_, clicked_);
        }
    }

    Status draw(float seconds) {
        int width = 0;
        int height = 0;
        SDL_GetWindowSizeInPixels(window_, &width, &height);
        if (width <= 0 || height <= 0 || (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0) {
            return {};
        }
        if (target_->quality() == render::Quality::draft && std::exchange(area_, width * height) != width * height) {
            constexpr float draft_area = 768 * 432;
            display_.resolution = std::min(std::sqrt(draft_area / static_cast<float>(area_)), 1.0f);
        }
        gui_.begin(seconds, width, height);
        draw_interface(seconds);
        const render::FlatLayer& layer = gui_.end(*target_);
        const Camera& camera = cameras_.camera();
        return target_->draw({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                              display_.resolution, camera, game_->drawables(), game_->marks(camera)},
                             layer);
    }

    Game* game_;
    bool json_;
    SDL_Window* window_;
    render::Window* target_;
    Gui gui_;
    Input input_;
    Speaker speaker_;
    Cameras cameras_;
    Display display_;
    Messages messages_;
    TuningPanel tuning_panel_;
    std::vector<Action> clicked_; ///< In the last picture.
    int area_ = 0;
    bool has_driven_ = false, quits_ = false;
    std::uint64_t quit_deadline_ = 0;
};

Error no_display(std::string_view why) {
    return fail(ErrorCode::unsupported, "",
                "there is no display to open a window on ({}). Run it on an X11 or Wayland desktop, or use 'crumple "
                "crash', which needs none: crumple crash --kmh 56 --out out",
                why);
}

Result<render::NativeWindow> native_of(SDL_Window* window) {
    const SDL_PropertiesID properties = SDL_GetWindowProperties(window);
    const auto pointer = [&](const char* name) { return SDL_GetPointerProperty(properties, name, nullptr); };
    if (void* surface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)) {
        return render::NativeWindow{.display = pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
                                    .wayland_surface = surface};
    }
    if (void* display = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER)) {
        const Sint64 number = SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        return render::NativeWindow{.display = display, .x11_window = static_cast<std::uint64_t>(number)};
    }
    return no_display(fmt::format("the video driver is '{}'", SDL_GetCurrentVideoDriver()));
}

Status run_in_window(Game& game, const Call& call) {
    CRUMPLE_TRY_ASSIGN(const WindowSize size, read_size(call.options.size));
    const std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window(
        SDL_CreateWindow((game.level().title + " - Crumple").c_str(), size.width, size.height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY),
        SDL_DestroyWindow);
    if (!window) {
        return no_display(SDL_GetError());
    }
    CRUMPLE_TRY_ASSIGN(const render::NativeWindow native, native_of(window.get()));
    std::optional<render::Quality> quality;
    if (call.options.quality != "auto") {
        quality = call.options.quality == "draft" ? render::Quality::draft : render::Quality::full;
    }
    CRUMPLE_TRY_ASSIGN(render::Window target, render::Window::open(native, quality));
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
        fmt::print(stderr, "crumple: playing without gamepads: {}\n", SDL_GetError());
    }
    return Viewer(game, call.common.json, window.get(), target).run();
}

} // namespace

Status run_viewer(Game& game, const Call& call) {
    // Left alone, SDL would fall back on a driver that shows nothing.
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "wayland,x11", SDL_HINT_DEFAULT);
    Status status = SDL_Init(SDL_INIT_VIDEO) ? run_in_window(game, call) : no_display(SDL_GetError());
    // The bundled software driver cannot present to Wayland, but most Wayland desktops have an X server too.
    if (!status && status.error().code == ErrorCode::no_adapter &&
        std::string_view(SDL_GetCurrentVideoDriver()) == "wayland") {
        SDL_Quit();
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "x11", SDL_HINT_OVERRIDE);
        status = SDL_Init(SDL_INIT_VIDEO)
                     ? run_in_window(game, call)
                     : fail(ErrorCode::no_adapter, "",
                            "on Wayland {}. There is no X11 display to use instead: turn on Xwayland",
                            status.error().message);
    }
    SDL_Quit();
    return status;
}

} // namespace crumple::play
