// All that is drawn over the world. Each function draws its part between `Gui::begin` and `Gui::end`.
#pragma once

#include "../game.hpp"
#include "../overlays.hpp"
#include "input.hpp"

namespace crumple::play {

/// What is switched on.
struct Display {
    bool help = true, plots = false, tuning = false, instruments = true;
    bool muted = false;
    std::array<bool, overlay_count> overlays{};
    float resolution = 1; ///< Of the world's picture, as a share of the window's.
};

/// Lines, labels and signs at places in the world.
void draw_debug(const DebugDraw& debug_draw, std::span<const Sign> signs, const Camera& camera);

/// Speed, revs, gear, tyres and damage, or their like for a vessel.
void draw_instruments(const Readings& readings);

/// Why the car handles as it does, and notices, which each stay for a few seconds.
class Messages {
public:
    void add(const Notice& notice);
    void draw(const Game& game, float seconds);

private:
    struct Shown {
        std::string_view event;
        std::string title, text;
        float left = 0; ///< s
    };

    std::vector<Shown> notices_;
    Shown diagnosis_;
};

/// A button adds the action of its key to `actions`.
void draw_toolbar(const Display& display, CameraMode camera, std::vector<Action>& actions);
void draw_timeline(Game& game, std::vector<Action>& actions);
void draw_help(Display& display, const std::string& adapter);

void draw_plots(const Timeline& timeline);

class TuningPanel {
public:
    void draw(Game& game, std::vector<Action>& actions);

private:
    std::array<char, 64> search_{};
    std::string refusal_;
};

} // namespace crumple::play
