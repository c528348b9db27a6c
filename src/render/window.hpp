// Draws a world into a window, with a flat layer over it. It shows no wgpu type, so the viewer may include it.
#pragma once

#include "render/camera.hpp"
#include "render/flat_layer.hpp"

#include <crumple/render.hpp>

#include <vector>

namespace crumple::render {

/// On X11, a `Display*` and a `Window`. On Wayland, a `wl_display*` and a `wl_surface*`.
struct NativeWindow {
    void* display = nullptr;
    std::uint64_t x11_window = 0;
    void* wayland_surface = nullptr;
};

struct WindowFrame {
    std::uint32_t width = 1, height = 1; ///< Of the window, in pixels.
    float scale = 1;                     ///< Of the world's picture, which is then stretched to fill the window.
    Camera camera;
    std::span<const Drawable> drawables;
    std::span<const MarkVertex> marks;
};

class Window {
public:
    /// With no `quality`, it is a draft on a software adapter alone. The native window has to outlive this one.
    static Result<Window> open(const NativeWindow& native, std::optional<Quality> quality);
    Window(Window&& other) noexcept;
    ~Window();

    const std::string& adapter_name() const;
    Quality quality() const;

    /// Adds or replaces a texture of the flat layer.
    void set_texture(std::uint64_t id, const Image& image);
    void remove_texture(std::uint64_t id);

    /// Draws nothing while the window cannot take a picture, as in the middle of a change of size.
    Status draw(const WindowFrame& frame, const FlatLayer& layer);

private:
    struct State;
    explicit Window(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple::render
