#include "render/window.hpp"

#include "core/error.hpp"
#include "render/canvas.hpp"
#include "render/drawables.hpp"

namespace crumple::render {
namespace {

Handle<WGPUSurface> make_surface(WGPUInstance instance, const NativeWindow& native) {
    const WGPUSurfaceSourceXlibWindow x11{
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, native.display, native.x11_window};
    const WGPUSurfaceSourceWaylandSurface wayland{
        {.sType = WGPUSType_SurfaceSourceWaylandSurface}, native.display, native.wayland_surface};
    const WGPUSurfaceDescriptor descriptor{.nextInChain = native.wayland_surface ? &wayland.chain : &x11.chain};
    return Handle<WGPUSurface>(wgpuInstanceCreateSurface(instance, &descriptor));
}

/// Undefined if the adapter cannot present to the surface.
WGPUTextureFormat byte_format_of(WGPUAdapter adapter, WGPUSurface surface) {
    WGPUSurfaceCapabilities offered{};
    wgpuSurfaceGetCapabilities(surface, adapter, &offered);
    const std::vector formats(offered.formats, offered.formats + offered.formatCount);
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    for (const WGPUTextureFormat format : formats) {
        if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) {
            return format;
        }
    }
    return WGPUTextureFormat_Undefined;
}

std::uint32_t scaled_size(std::uint32_t size, float scale) {
    return std::max(1U, static_cast<std::uint32_t>(static_cast<float>(size) * scale));
}

} // namespace

struct Window::State {
    State(std::unique_ptr<Gpu> opened, Handle<WGPUSurface> made, WGPUTextureFormat format, Quality quality)
        : gpu(std::move(opened)), surface(std::move(made)), pipelines(*gpu, Canvas::picture_format, quality),
          instances(*gpu, pipelines.layouts().material.get()), passes(*gpu, pipelines), canvas(*gpu, format),
          configuration{.device = gpu->device(),
                        .format = format,
                        .usage = WGPUTextureUsage_RenderAttachment,
                        .alphaMode = WGPUCompositeAlphaMode_Auto,
                        .presentMode = WGPUPresentMode_Fifo} {}

    /// Null when this frame has to be left out.
    Result<Handle<WGPUTexture>> next_texture(std::uint32_t width, std::uint32_t height) {
        if (configuration.width != width || configuration.height != height) {
            configuration.width = width;
            configuration.height = height;
            wgpuSurfaceConfigure(surface.get(), &configuration);
        }
        WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
        wgpuSurfaceGetCurrentTexture(surface.get(), &next);
        Handle<WGPUTexture> texture(next.texture);
        switch (next.status) {
        case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
        case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal: return texture;
        case WGPUSurfaceGetCurrentTextureStatus_Timeout:
        case WGPUSurfaceGetCurrentTextureStatus_Outdated:
        case WGPUSurfaceGetCurrentTextureStatus_Lost: configuration.width = 0; return Handle<WGPUTexture>();
        default: return fail(ErrorCode::render, "", "the graphics adapter '{}' has lost the window", gpu->name());
        }
    }

    std::unique_ptr<Gpu> gpu;
    Handle<WGPUSurface> surface;
    Pipelines pipelines;
    Instances instances;
    DrawableInstances drawables;
    Passes passes;
    Canvas canvas;
    WGPUSurfaceConfiguration configuration;
};

Result<Window> Window::open(const NativeWindow& native, std::optional<Quality> quality) {
    const Presentation presentation{
        native.wayland_surface != nullptr ? "VK_KHR_wayland_surface" : "VK_KHR_xlib_surface",
        [&](WGPUInstance instance, WGPUAdapter adapter) {
            return byte_format_of(adapter, make_surface(instance, native).get()) != WGPUTextureFormat_Undefined;
        }};
    CRUMPLE_TRY_ASSIGN(Adapter adapter, find_adapter(false, &presentation));
    CRUMPLE_TRY_ASSIGN(std::unique_ptr<Gpu> gpu, Gpu::open(std::move(adapter)));
    Handle<WGPUSurface> surface = make_surface(gpu->adapter().instance.get(), native);
    const WGPUTextureFormat format = byte_format_of(gpu->adapter().adapter.get(), surface.get());
    const Quality fitting = gpu->adapter().type == WGPUAdapterType_CPU ? Quality::draft : Quality::full;
    auto state = std::make_unique<State>(std::move(gpu), std::move(surface), format, quality.value_or(fitting));
    CRUMPLE_TRY(state->gpu->take_error());
    return Window(std::move(state));
}

Window::Window(std::unique_ptr<State> state) : state_(std::move(state)) {}
Window::Window(Window&&) noexcept = default;
Window::~Window() = default;

const std::string& Window::adapter_name() const { return state_->gpu->name(); }
Quality Window::quality() const { return state_->pipelines.quality(); }

void Window::set_texture(std::uint64_t id, const Image& image) { state_->canvas.set_texture(id, image); }
void Window::remove_texture(std::uint64_t id) { state_->canvas.remove_texture(id); }

Status Window::draw(const WindowFrame& frame, const FlatLayer& layer) {
    State& state = *state_;
    CRUMPLE_TRY(check_camera(frame.camera));
    const float aspect = static_cast<float>(frame.width) / static_cast<float>(frame.height);
    View view = make_view(frame.camera, aspect, RendererOptions{}.sun, quality());
    view.haze_distance *= 3; // A driver looks far past the car that the camera is aimed at.
    CRUMPLE_TRY_ASSIGN(const std::vector<RenderItem> items, state.drawables.sync(state.instances, frame.drawables));
    CRUMPLE_TRY_ASSIGN(DrawList list, make_draw_list(state.instances, items, view));
    list.marks = frame.marks;
    state.instances.flush();

    // Frames queued behind a slow adapter would add input lag.
    wgpuDevicePoll(state.gpu->device(), 1, nullptr);
    CRUMPLE_TRY_ASSIGN(const Handle<WGPUTexture> texture, state.next_texture(frame.width, frame.height));
    if (!texture) {
        return {};
    }
    const Handle<WGPUTextureView> window(wgpuTextureCreateView(texture.get(), nullptr));
    Handle<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(state.gpu->device(), nullptr));
    state.passes.encode(
        encoder.get(), list, view,
        state.canvas.picture(scaled_size(frame.width, frame.scale), scaled_size(frame.height, frame.scale)));
    state.canvas.encode(encoder.get(), layer, {window.get(), frame.width, frame.height});
    CRUMPLE_TRY(state.gpu->submit(std::move(encoder)));
    wgpuSurfacePresent(state.surface.get());
    return state.gpu->take_error();
}

} // namespace crumple::render
