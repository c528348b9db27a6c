#include "core/error.hpp"
#include "render/drawables.hpp"
#include "render/offscreen.hpp"

#include <crumple/render.hpp>

namespace crumple {
namespace {

Status check_size(const render::Gpu& gpu, std::uint32_t width, std::uint32_t height) {
    const std::uint32_t limit = std::min(max_picture_size, gpu.limits().maxTextureDimension2D);
    for (const auto& [name, size] : {std::pair{"width", width}, {"height", height}}) {
        if (size == 0 || size > limit) {
            return fail(ErrorCode::range, name, "is {} pixels, and has to be from 1 to {}", size, limit);
        }
    }
    return {};
}

} // namespace

struct Renderer::State {
    State(std::unique_ptr<render::Gpu> opened, Vec3 towards_sun)
        : gpu(std::move(opened)), sun(towards_sun), pipelines(*gpu, render::Offscreen::format),
          instances(*gpu, pipelines.layouts().material.get()), passes(*gpu, pipelines) {}

    std::unique_ptr<render::Gpu> gpu;
    Vec3 sun;
    render::Pipelines pipelines;
    render::Instances instances;
    render::DrawableInstances drawables;
    render::Passes passes;
    render::Offscreen offscreen;
    std::vector<MarkVertex> marks;
};

Result<Renderer> Renderer::create(const RendererOptions& options) {
    if (!std::isnormal(length_squared(options.sun))) {
        return fail(ErrorCode::range, "sun", "has to be a finite direction that is not zero");
    }
    CRUMPLE_TRY_ASSIGN(render::Adapter adapter, render::find_adapter(options.software));
    CRUMPLE_TRY_ASSIGN(std::unique_ptr<render::Gpu> gpu, render::Gpu::open(std::move(adapter)));
    auto state = std::make_unique<State>(std::move(gpu), options.sun);
    CRUMPLE_TRY(state->gpu->take_error());
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const std::string& Renderer::adapter_name() const { return state_->gpu->name(); }

RenderStats Renderer::stats() const {
    RenderStats stats = state_->gpu->stats;
    stats.models = state_->instances.size();
    return stats;
}

Result<ModelId> Renderer::add(std::shared_ptr<const Model> model) { return state_->instances.add(std::move(model)); }
Status Renderer::remove(ModelId model) { return state_->instances.remove(model); }

Status Renderer::update(ModelId model, const VertexUpdate& vertices) {
    return state_->instances.update(model, vertices);
}

Result<Bounds> Renderer::bounds(ModelId model) const {
    CRUMPLE_TRY_ASSIGN(const render::Instance* instance, state_->instances.find(model));
    return instance->bounds();
}

void Renderer::set_marks(std::vector<MarkVertex> triangles) { state_->marks = std::move(triangles); }

Result<Image> Renderer::render(std::span<const RenderItem> items, const Camera& camera, std::uint32_t width,
                               std::uint32_t height) {
    render::Gpu& gpu = *state_->gpu;
    CRUMPLE_TRY(check_size(gpu, width, height));
    CRUMPLE_TRY(render::check_camera(camera));
    const float aspect = static_cast<float>(width) / static_cast<float>(height);
    render::View view = render::make_view(camera, aspect, state_->sun);
    view.pixel = 2 * view.half_size.y / static_cast<float>(height);
    CRUMPLE_TRY_ASSIGN(render::DrawList list, render::make_draw_list(state_->instances, items, view));
    list.marks = state_->marks;
    gpu.stats.meshes_drawn = list.meshes_in_view;

    state_->instances.flush();
    render::Handle<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(gpu.device(), nullptr));
    state_->passes.encode(encoder.get(), list, view, state_->offscreen.target(gpu, width, height));
    Result<Image> image = state_->offscreen.read(gpu, std::move(encoder));
    if (!image) {
        state_->passes.release_targets();
        state_->offscreen = {};
    }
    return image;
}

Result<Image> Renderer::capture(std::span<const Drawable> drawables, const CaptureOptions& options) {
    CRUMPLE_TRY(check_size(*state_->gpu, options.width, options.height));
    CRUMPLE_TRY_ASSIGN(const std::vector<RenderItem> items, state_->drawables.sync(state_->instances, drawables));
    CRUMPLE_TRY_ASSIGN(const Camera camera, options.camera
                                                ? Result<Camera>(*options.camera)
                                                : render::default_camera(state_->instances, drawables, items, options));
    return render(items, camera, options.width, options.height);
}

} // namespace crumple
