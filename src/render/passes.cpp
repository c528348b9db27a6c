#include "render/passes.hpp"

#include "render/simplification.hpp"

namespace crumple::render {
namespace {

constexpr std::size_t camera_frame = cascade_count;

FrameData frame_data(const View& view, std::uint32_t width, std::uint32_t height) {
    // Haze and occlusion scale with the subject, so that they suit a landscape as well as a car.
    const float half_height = view.focus * view.half_size.y;
    return {.to_clip = view.camera,
            .cascades = view.cascades,
            .eye = view.eye,
            .haze_distance = view.haze_distance,
            .right = view.basis.right * view.half_size.x,
            .occlusion_radius = std::max(std::min(0.9f, 0.7f * half_height), 0.06f * half_height),
            .up = view.basis.up * view.half_size.y,
            .width = static_cast<float>(width),
            .forward = view.basis.forward,
            .height = static_cast<float>(height),
            .sun = view.sun};
}

/// With their number.
std::pair<WGPUBuffer, std::uint32_t> indices_of(Gpu& gpu, const Batch& batch) {
    if (batch.tolerance == 0) {
        return {batch.mesh->indices.get(), batch.index_count};
    }
    Indices& level = batch.mesh->simplified[batch.tolerance];
    if (!level.buffer) {
        const std::vector<std::uint32_t> indices = simplified_indices(*batch.source, batch.tolerance);
        level = {gpu.create_buffer(WGPUBufferUsage_Index, (indices.size() + 1) * sizeof(std::uint32_t)),
                 static_cast<std::uint32_t>(indices.size())};
        gpu.write(level.buffer.get(), 0, std::span(indices));
    }
    return {level.buffer.get(), level.count};
}

} // namespace

Passes::Passes(Gpu& gpu, Pipelines& pipelines)
    : gpu_(&gpu), pipelines_(&pipelines),
      frames_(gpu.create_buffer(WGPUBufferUsage_Uniform, (cascade_count + 1) * sizeof(FrameData))),
      shadow_maps_(gpu.create_texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
                                      {.format = depth_format,
                                       .width = shadow_map_size(pipelines.quality()),
                                       .height = shadow_map_size(pipelines.quality()),
                                       .layers = cascade_count})) {
    for (std::uint32_t layer = 0; layer < cascade_count; ++layer) {
        const WGPUTextureViewDescriptor descriptor{.dimension = WGPUTextureViewDimension_2D,
                                                   .mipLevelCount = 1,
                                                   .baseArrayLayer = layer,
                                                   .arrayLayerCount = 1,
                                                   .aspect = WGPUTextureAspect_All};
        shadow_layers_[layer].reset(wgpuTextureCreateView(shadow_maps_.texture.get(), &descriptor));
    }
    const WGPUSamplerDescriptor descriptor{.addressModeU = WGPUAddressMode_ClampToEdge,
                                           .addressModeV = WGPUAddressMode_ClampToEdge,
                                           .addressModeW = WGPUAddressMode_ClampToEdge,
                                           .magFilter = WGPUFilterMode_Linear,
                                           .minFilter = WGPUFilterMode_Linear,
                                           .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                           .compare = WGPUCompareFunction_GreaterEqual,
                                           .maxAnisotropy = 1};
    shadow_sampler_.reset(wgpuDeviceCreateSampler(gpu.device(), &descriptor));
}

void Passes::encode(WGPUCommandEncoder encoder, const DrawList& list, const View& view, const Target& target) {
    if (screen_.width != target.width || screen_.height != target.height) {
        screen_ = {};
        screen_ = make_screen(target.width, target.height);
    }
    upload(list, view);

    // Each pass ends when its handle goes.
    for (std::size_t i = 0; i < cascade_count; ++i) {
        draw_meshes(begin(encoder, i, nullptr, shadow_layers_[i].get()).get(), list.shadows[i]);
    }
    const bool is_full = pipelines_->quality() == Quality::full;
    if (is_full) {
        draw_meshes(begin(encoder, camera_frame, screen_.geometry.view.get(), screen_.geometry_depth.view.get()).get(),
                    list.geometry);
        draw_screen(begin(encoder, camera_frame, screen_.noisy_occlusion.view.get(), nullptr).get(), Program::occlusion,
                    screen_.geometry_group.get());
        draw_screen(begin(encoder, camera_frame, screen_.occlusion.view.get(), nullptr).get(), Program::occlusion_blur,
                    screen_.noisy_occlusion_group.get());
    }

    const auto picture =
        is_full ? begin(encoder, camera_frame, screen_.color.view.get(), screen_.depth.view.get(), target.view)
                : begin(encoder, camera_frame, target.view, screen_.depth.view.get());
    wgpuRenderPassEncoderSetBindGroup(picture.get(), 2, screen_.lighting_group.get(), 0, nullptr);
    draw_meshes(picture.get(), list.opaque);
    draw_screen(picture.get(), Program::sky, nullptr);
    draw_meshes(picture.get(), list.translucent);
    draw_marks(picture.get(), list.marks);
}

void Passes::release_targets() {
    screen_ = {};
    instances_.release();
    marks_.release();
    nodes_.release();
}

Passes::Screen Passes::make_screen(std::uint32_t width, std::uint32_t height) const {
    const auto full = [&](WGPUTextureFormat format) {
        return gpu_->create_texture(WGPUTextureUsage_RenderAttachment,
                                    {format, width, height, sample_count(pipelines_->quality())});
    };
    const auto half = [&](WGPUTextureFormat format) {
        return gpu_->create_texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
                                    {format, (width + 1) / 2, (height + 1) / 2});
    };
    Screen screen{.width = width,
                  .height = height,
                  .color = full(pipelines_->color_format()),
                  .depth = full(depth_format),
                  .geometry = half(geometry_format),
                  .geometry_depth = half(depth_format),
                  .noisy_occlusion = half(occlusion_format),
                  .occlusion = half(occlusion_format)};
    const Layouts& layouts = pipelines_->layouts();
    screen.geometry_group = gpu_->create_group(layouts.screen.get(), {binding(screen.geometry.view.get())});
    screen.noisy_occlusion_group =
        gpu_->create_group(layouts.screen.get(), {binding(screen.noisy_occlusion.view.get())});
    screen.lighting_group =
        gpu_->create_group(layouts.lighting.get(), {binding(shadow_maps_.view.get()), binding(shadow_sampler_.get()),
                                                    binding(screen.occlusion.view.get())});
    return screen;
}

void Passes::upload(const DrawList& list, const View& view) {
    std::array<FrameData, cascade_count + 1> frames;
    frames.fill(frame_data(view, screen_.width, screen_.height));
    for (std::size_t i = 0; i < cascade_count; ++i) {
        frames[i].to_clip = view.cascades[i];
    }
    gpu_->write<FrameData>(frames_.get(), 0, frames);

    instances_.fill<InstanceData>(*gpu_, list.instances);
    marks_.fill(*gpu_, list.marks);
    nodes_.fill(*gpu_, list.lattices.nodes());
    frame_group_ = gpu_->create_group(pipelines_->layouts().frame.get(), {binding(frames_.get(), sizeof(FrameData)),
                                                                          binding(nodes_.get(), WGPU_WHOLE_SIZE)});
}

Handle<WGPURenderPassEncoder> Passes::begin(WGPUCommandEncoder encoder, std::size_t frame, WGPUTextureView color,
                                            WGPUTextureView depth, WGPUTextureView resolved) const {
    const WGPURenderPassColorAttachment color_attachment{.view = color,
                                                         .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                         .resolveTarget = resolved,
                                                         .loadOp = WGPULoadOp_Clear,
                                                         .storeOp = resolved ? WGPUStoreOp_Discard : WGPUStoreOp_Store};
    const WGPURenderPassDepthStencilAttachment depth_attachment{.view = depth,
                                                                .depthLoadOp = WGPULoadOp_Clear,
                                                                .depthStoreOp =
                                                                    color ? WGPUStoreOp_Discard : WGPUStoreOp_Store};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = color ? 1U : 0U,
                                              .colorAttachments = &color_attachment,
                                              .depthStencilAttachment = depth ? &depth_attachment : nullptr};
    Handle<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    const auto offset = static_cast<std::uint32_t>(frame * sizeof(FrameData));
    wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, frame_group_.get(), 1, &offset);
    return pass;
}

void Passes::draw_meshes(WGPURenderPassEncoder pass, std::span<const Batch> batches) {
    const auto set_vertices = [&](std::uint32_t slot, const Handle<WGPUBuffer>& buffer, std::uint64_t offset) {
        wgpuRenderPassEncoderSetVertexBuffer(pass, slot, buffer.get(), offset, WGPU_WHOLE_SIZE);
    };
    for (const Batch& batch : batches) {
        wgpuRenderPassEncoderSetPipeline(pass, pipelines_->get(batch.pipeline));
        wgpuRenderPassEncoderSetBindGroup(pass, 1, batch.material->group.get(), 0, nullptr);
        set_vertices(0, batch.vertices->buffer, 0);
        set_vertices(1, batch.vertices->buffer, batch.vertices->normals_offset());
        set_vertices(2, batch.vertices->buffer, batch.vertices->tangents_offset());
        set_vertices(3, batch.mesh->surface, 0);
        set_vertices(5, batch.vertices->buffer, batch.vertices->wear_offset());
        wgpuRenderPassEncoderSetVertexBuffer(pass, 4, instances_.get(), 0, WGPU_WHOLE_SIZE);
        const auto [indices, count] = indices_of(*gpu_, batch);
        wgpuRenderPassEncoderSetIndexBuffer(pass, indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, count, batch.instance_count, 0, 0, batch.first_instance);
    }
}

void Passes::draw_marks(WGPURenderPassEncoder pass, std::span<const MarkVertex> marks) {
    if (!marks.empty()) {
        wgpuRenderPassEncoderSetPipeline(pass, pipelines_->get({.program = Program::marks, .double_sided = true}));
        wgpuRenderPassEncoderSetVertexBuffer(pass, 0, marks_.get(), 0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDraw(pass, static_cast<std::uint32_t>(marks.size()), 1, 0, 0);
    }
}

void Passes::draw_screen(WGPURenderPassEncoder pass, Program program, WGPUBindGroup input) {
    wgpuRenderPassEncoderSetPipeline(pass, pipelines_->get({.program = program, .double_sided = true}));
    if (input) {
        wgpuRenderPassEncoderSetBindGroup(pass, 1, input, 0, nullptr);
    }
    wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
}

} // namespace crumple::render
