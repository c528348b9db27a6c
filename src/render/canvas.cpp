#include "render/canvas.hpp"

#include <cstddef>

namespace crumple::render {
namespace {

constexpr WGPUTextureFormat byte_format = WGPUTextureFormat_RGBA8Unorm;

constexpr std::string_view flat_shader_source = R"wgsl(
@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Flat {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn whole_vertex(@builtin(vertex_index) index: u32) -> Flat {
    let uv = vec2f(f32(index & 1u) * 2.0, f32(index & 2u));
    return Flat(vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), uv, vec4f(1.0));
}

@vertex
fn flat_vertex(@location(0) place: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Flat {
    return Flat(vec4f(place, 0.0, 1.0), uv, color);
}

@fragment
fn flat_fragment(in: Flat) -> @location(0) vec4f {
    return in.color * textureSampleLevel(sheet, filtering, in.uv, 0.0);
}
)wgsl";

constexpr std::array<WGPUVertexAttribute, 3> flat_attributes{{
    {WGPUVertexFormat_Float32x2, offsetof(FlatVertex, pixel), 0},
    {WGPUVertexFormat_Float32x2, offsetof(FlatVertex, uv), 1},
    {WGPUVertexFormat_Unorm8x4, offsetof(FlatVertex, color), 2},
}};

Handle<WGPURenderPipeline> make_pipeline(const Gpu& gpu, WGPUShaderModule module, WGPUTextureFormat format,
                                         bool for_layer) {
    const WGPUVertexBufferLayout buffer{WGPUVertexStepMode_Vertex, sizeof(FlatVertex), flat_attributes.size(),
                                        flat_attributes.data()};
    const WGPUBlendState over{{WGPUBlendOperation_Add, WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha},
                              {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
    const WGPUColorTargetState target{
        .format = format, .blend = for_layer ? &over : nullptr, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{
        .module = module, .entryPoint = to_wgpu("flat_fragment"), .targetCount = 1, .targets = &target};
    const WGPURenderPipelineDescriptor descriptor{
        .vertex = {.module = module,
                   .entryPoint = to_wgpu(for_layer ? "flat_vertex" : "whole_vertex"),
                   .bufferCount = for_layer ? 1U : 0U,
                   .buffers = &buffer},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = WGPUCullMode_None},
        .multisample = {.count = 1, .mask = ~0U},
        .fragment = &fragment};
    return Handle<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(gpu.device(), &descriptor));
}

std::uint32_t pixel_within(float place, std::uint32_t size) {
    return static_cast<std::uint32_t>(std::clamp(place, 0.0f, static_cast<float>(size)));
}

} // namespace

Canvas::Canvas(Gpu& gpu, WGPUTextureFormat format) : gpu_(&gpu) {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                      .code = to_wgpu(flat_shader_source)};
    const WGPUShaderModuleDescriptor shader{.nextInChain = &source.chain};
    const Handle<WGPUShaderModule> module(wgpuDeviceCreateShaderModule(gpu.device(), &shader));
    stretch_ = make_pipeline(gpu, module.get(), format, false);
    blend_ = make_pipeline(gpu, module.get(), format, true);
    const WGPUSamplerDescriptor smooth{.addressModeU = WGPUAddressMode_ClampToEdge,
                                       .addressModeV = WGPUAddressMode_ClampToEdge,
                                       .addressModeW = WGPUAddressMode_ClampToEdge,
                                       .magFilter = WGPUFilterMode_Linear,
                                       .minFilter = WGPUFilterMode_Linear,
                                       .mipmapFilter = WGPUMipmapFilterMode_Nearest,
                                       .maxAnisotropy = 1};
    sampler_.reset(wgpuDeviceCreateSampler(gpu.device(), &smooth));
}

Handle<WGPUBindGroup> Canvas::group_of(WGPURenderPipeline pipeline, WGPUTextureView view) const {
    const Handle<WGPUBindGroupLayout> layout(wgpuRenderPipelineGetBindGroupLayout(pipeline, 0));
    return gpu_->create_group(layout.get(), {binding(view), binding(sampler_.get())});
}

Target Canvas::picture(std::uint32_t width, std::uint32_t height) {
    if (width != picture_target_.width || height != picture_target_.height) {
        picture_.texture =
            gpu_->create_texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
                                 {.format = picture_format, .width = width, .height = height, .alias = byte_format});
        const WGPUTextureViewDescriptor as_bytes{.format = byte_format,
                                                 .dimension = WGPUTextureViewDimension_2D,
                                                 .mipLevelCount = 1,
                                                 .arrayLayerCount = 1,
                                                 .aspect = WGPUTextureAspect_All};
        const Handle<WGPUTextureView> bytes(wgpuTextureCreateView(picture_.texture.texture.get(), &as_bytes));
        picture_.group = group_of(stretch_.get(), bytes.get());
        picture_target_ = {picture_.texture.view.get(), width, height};
    }
    return picture_target_;
}

void Canvas::set_texture(std::uint64_t id, const Image& image) {
    BoundTexture& bound = textures_[id];
    bound.texture = gpu_->create_texture(WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                                         {byte_format, image.width, image.height});
    bound.group = group_of(blend_.get(), bound.texture.view.get());
    const WGPUTexelCopyTextureInfo to{.texture = bound.texture.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout rows{0, 4 * image.width, image.height};
    const WGPUExtent3D size{image.width, image.height, 1};
    wgpuQueueWriteTexture(gpu_->queue(), &to, image.pixels.data(), image.pixels.size(), &rows, &size);
}

void Canvas::encode(WGPUCommandEncoder encoder, const FlatLayer& layer, const Target& window) {
    const WGPURenderPassColorAttachment color{.view = window.view,
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .loadOp = WGPULoadOp_Clear,
                                              .storeOp = WGPUStoreOp_Store};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = 1, .colorAttachments = &color};
    const Handle<WGPURenderPassEncoder> pass(wgpuCommandEncoderBeginRenderPass(encoder, &descriptor));
    wgpuRenderPassEncoderSetPipeline(pass.get(), stretch_.get());
    wgpuRenderPassEncoderSetBindGroup(pass.get(), 0, picture_.group.get(), 0, nullptr);
    wgpuRenderPassEncoderDraw(pass.get(), 3, 1, 0, 0);
    if (!layer.indices.empty()) {
        draw_layer(pass.get(), layer, window);
    }
}

void Canvas::draw_layer(WGPURenderPassEncoder pass, const FlatLayer& layer, const Target& window) {
    in_clip_space_ = layer.vertices;
    for (FlatVertex& vertex : in_clip_space_) {
        vertex.pixel = {2 * vertex.pixel.x / static_cast<float>(window.width) - 1,
                        1 - 2 * vertex.pixel.y / static_cast<float>(window.height)};
    }
    vertices_.fill<FlatVertex>(*gpu_, in_clip_space_);
    indices_.fill<std::uint32_t>(*gpu_, layer.indices);
    wgpuRenderPassEncoderSetPipeline(pass, blend_.get());
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, vertices_.get(), 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, indices_.get(), WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    for (const FlatBatch& batch : layer.batches) {
        const std::uint32_t left = pixel_within(batch.clip_min.x, window.width);
        const std::uint32_t top = pixel_within(batch.clip_min.y, window.height);
        const std::uint32_t right = pixel_within(batch.clip_max.x, window.width);
        const std::uint32_t bottom = pixel_within(batch.clip_max.y, window.height);
        if (const auto bound = textures_.find(batch.texture);
            bound != textures_.end() && left < right && top < bottom) {
            wgpuRenderPassEncoderSetBindGroup(pass, 0, bound->second.group.get(), 0, nullptr);
            wgpuRenderPassEncoderSetScissorRect(pass, left, top, right - left, bottom - top);
            wgpuRenderPassEncoderDrawIndexed(pass, batch.index_count, 1, batch.first_index, 0, 0);
        }
    }
}

} // namespace crumple::render
