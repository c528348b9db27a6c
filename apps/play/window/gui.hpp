// Joins ImGui to SDL's events and to the renderer's flat layer. Its package has a back end for neither.
#pragma once

#include "render/window.hpp"

#include <SDL3/SDL_events.h>

namespace crumple::play {

class Gui {
public:
    explicit Gui(SDL_Window* window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Whether the event was meant for the interface alone.
    bool handle(const SDL_Event& event) const;

    /// ImGui's calls go between these two. They count in units of which the window is about 720 high.
    void begin(float seconds, int width, int height);
    const render::FlatLayer& end(render::Window& target);

private:
    SDL_Window* window_;
    float unit_ = 1; ///< In pixels.
    render::FlatLayer layer_;
};

} // namespace crumple::play
