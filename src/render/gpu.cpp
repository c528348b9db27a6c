#include "render/gpu.hpp"

#include "core/error.hpp"

namespace crumple::render {
namespace {

void keep_first(void* kept, WGPUStringView message) {
    if (auto& text = *static_cast<std::string*>(kept); text.empty()) {
        text = message.length == 0 ? "it gave no reason" : from_wgpu(message);
    }
}

} // namespace

WGPUBindGroupEntry binding(WGPUBuffer buffer, std::uint64_t size) { return {.buffer = buffer, .size = size}; }
WGPUBindGroupEntry binding(WGPUTextureView view) { return {.textureView = view}; }
WGPUBindGroupEntry binding(WGPUSampler sampler) { return {.sampler = sampler}; }

Result<std::unique_ptr<Gpu>> Gpu::open(Adapter adapter) {
    auto gpu = std::make_unique<Gpu>();
    gpu->adapter_ = std::move(adapter);
    wgpuAdapterGetLimits(gpu->adapter_.adapter.get(), &gpu->limits_);

    const WGPUDeviceDescriptor descriptor{
        .requiredLimits = &gpu->limits_,
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message,
                                                  void* kept, void*) { keep_first(kept, message); },
                                   .userdata1 = &gpu->loss_},
        .uncapturedErrorCallbackInfo = {.callback = [](const WGPUDevice*, WGPUErrorType, WGPUStringView message,
                                                       void* kept, void*) { keep_first(kept, message); },
                                        .userdata1 = &gpu->error_}};
    const auto opened = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* owner, void*) {
        auto& self = *static_cast<Gpu*>(owner);
        self.device_.reset(device);
        self.error_ = from_wgpu(message);
    };
    // wgpu-native calls back before it returns.
    wgpuAdapterRequestDevice(gpu->adapter_.adapter.get(), &descriptor,
                             {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = opened, .userdata1 = gpu.get()});
    if (!gpu->device_) {
        return fail(ErrorCode::no_adapter, "", "the graphics adapter '{}' did not open: {}", gpu->name(), gpu->error_);
    }
    gpu->queue_.reset(wgpuDeviceGetQueue(gpu->device()));
    return gpu;
}

Handle<WGPUBuffer> Gpu::create_buffer(WGPUBufferUsage usage, std::uint64_t size) {
    ++stats.buffers_created;
    const WGPUBufferDescriptor descriptor{.usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return Handle<WGPUBuffer>(wgpuDeviceCreateBuffer(device(), &descriptor));
}

GpuTexture Gpu::create_texture(WGPUTextureUsage usage, const TextureShape& shape) {
    ++stats.textures_created;
    const WGPUTextureDescriptor descriptor{.usage = usage,
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = {shape.width, shape.height, shape.layers},
                                           .format = shape.format,
                                           .mipLevelCount = shape.levels,
                                           .sampleCount = shape.samples,
                                           .viewFormatCount = shape.alias == WGPUTextureFormat_Undefined ? 0U : 1U,
                                           .viewFormats = &shape.alias};
    GpuTexture made{.texture = Handle<WGPUTexture>(wgpuDeviceCreateTexture(device(), &descriptor))};
    made.view.reset(wgpuTextureCreateView(made.texture.get(), nullptr));
    return made;
}

Handle<WGPUBindGroup> Gpu::create_group(WGPUBindGroupLayout layout, std::vector<WGPUBindGroupEntry> entries) const {
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        entries[i].binding = i;
    }
    const WGPUBindGroupDescriptor descriptor{.layout = layout, .entryCount = entries.size(), .entries = entries.data()};
    return Handle<WGPUBindGroup>(wgpuDeviceCreateBindGroup(device(), &descriptor));
}

Status Gpu::take_error() {
    const std::string error = std::exchange(error_, {});
    if (!loss_.empty()) {
        return fail(ErrorCode::render, "", "the graphics adapter was lost; create a new renderer: {}", loss_);
    }
    if (!error.empty()) {
        return fail(ErrorCode::render, "", "the graphics adapter '{}' failed: {}", name(), error);
    }
    return {};
}

Status Gpu::submit(Handle<WGPUCommandEncoder> encoder) {
    const Handle<WGPUCommandBuffer> finished(wgpuCommandEncoderFinish(encoder.get(), nullptr));
    // Submitting invalid commands aborts, with or without an error callback.
    CRUMPLE_TRY(take_error());
    WGPUCommandBuffer commands = finished.get();
    wgpuQueueSubmit(queue(), 1, &commands);
    return {};
}

} // namespace crumple::render
