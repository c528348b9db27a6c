#include "render/pipelines.hpp"

#include "assets/texture_slots.hpp"
#include "render/shader_data.hpp"

#include <cstddef>

namespace crumple::render {
namespace {

constexpr std::string_view shader_source{
#include "wgsl.inc"
};

WGPUBindGroupLayoutEntry uniform_entry(bool dynamic) {
    return {.visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
            .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = static_cast<WGPUBool>(dynamic)}};
}

WGPUBindGroupLayoutEntry texture_entry(WGPUTextureSampleType type,
                                       WGPUTextureViewDimension dimension = WGPUTextureViewDimension_2D) {
    return {.visibility = WGPUShaderStage_Fragment, .texture = {.sampleType = type, .viewDimension = dimension}};
}

WGPUBindGroupLayoutEntry sampler_entry(WGPUSamplerBindingType type) {
    return {.visibility = WGPUShaderStage_Fragment, .sampler = {.type = type}};
}

Handle<WGPUBindGroupLayout> group_layout(WGPUDevice device, std::vector<WGPUBindGroupLayoutEntry> entries) {
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        entries[i].binding = i;
    }
    const WGPUBindGroupLayoutDescriptor descriptor{.entryCount = entries.size(), .entries = entries.data()};
    return Handle<WGPUBindGroupLayout>(wgpuDeviceCreateBindGroupLayout(device, &descriptor));
}

Layouts make_layouts(WGPUDevice device) {
    std::vector material{uniform_entry(false)};
    for (std::size_t i = 0; i < assets::texture_slots.size(); ++i) {
        material.push_back(texture_entry(WGPUTextureSampleType_Float));
        material.push_back(sampler_entry(WGPUSamplerBindingType_Filtering));
    }
    const WGPUBindGroupLayoutEntry screen = texture_entry(WGPUTextureSampleType_UnfilterableFloat);
    const WGPUBindGroupLayoutEntry nodes{.visibility = WGPUShaderStage_Vertex,
                                         .buffer = {.type = WGPUBufferBindingType_ReadOnlyStorage}};
    return {.frame = group_layout(device, {uniform_entry(true), nodes}),
            .material = group_layout(device, material),
            .lighting =
                group_layout(device, {texture_entry(WGPUTextureSampleType_Depth, WGPUTextureViewDimension_2DArray),
                                      sampler_entry(WGPUSamplerBindingType_Comparison), screen}),
            .screen = group_layout(device, {screen})};
}

constexpr std::array<WGPUVertexAttribute, 14> attributes{{
    {WGPUVertexFormat_Float32x3, 0, 0},
    {WGPUVertexFormat_Float32x3, 0, 1},
    {WGPUVertexFormat_Float32x4, 0, 2},
    {WGPUVertexFormat_Float32x2, 0, 11},
    {WGPUVertexFormat_Float32x2, offsetof(SurfaceVertex, uv), 3},
    {WGPUVertexFormat_Float32x4, offsetof(SurfaceVertex, color), 4},
    {WGPUVertexFormat_Float32x3, offsetof(SurfaceVertex, lattice_place), 12},
    {WGPUVertexFormat_Float32x3, offsetof(Affine, x), 5},
    {WGPUVertexFormat_Float32x3, offsetof(Affine, y), 6},
    {WGPUVertexFormat_Float32x3, offsetof(Affine, z), 7},
    {WGPUVertexFormat_Float32x3, offsetof(Affine, origin), 8},
    {WGPUVertexFormat_Float32x4, offsetof(InstanceData, tint), 9},
    {WGPUVertexFormat_Float32, offsetof(InstanceData, paved), 10},
    {WGPUVertexFormat_Uint32x4, offsetof(InstanceData, lattice), 13},
}};

constexpr std::array<WGPUVertexBufferLayout, 6> vertex_buffers{{
    {WGPUVertexStepMode_Vertex, sizeof(Vec3), 1, attributes.data()},
    {WGPUVertexStepMode_Vertex, sizeof(Vec3), 1, &attributes[1]},
    {WGPUVertexStepMode_Vertex, sizeof(Vec4), 1, &attributes[2]},
    {WGPUVertexStepMode_Vertex, sizeof(SurfaceVertex), 3, &attributes[4]},
    {WGPUVertexStepMode_Instance, sizeof(InstanceData), 7, &attributes[7]},
    {WGPUVertexStepMode_Vertex, sizeof(Vec2), 1, &attributes[3]},
}};

constexpr std::array<WGPUVertexAttribute, 3> mark_attributes{{
    {WGPUVertexFormat_Float32x3, offsetof(MarkVertex, position), 0},
    {WGPUVertexFormat_Float32x2, offsetof(MarkVertex, outward), 1},
    {WGPUVertexFormat_Float32x4, offsetof(MarkVertex, color), 2},
}};

constexpr WGPUVertexBufferLayout mark_buffer{WGPUVertexStepMode_Vertex, sizeof(MarkVertex), mark_attributes.size(),
                                             mark_attributes.data()};

constexpr WGPUBlendComponent over{WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha};
constexpr WGPUBlendComponent multiply{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_Src};
constexpr WGPUBlendComponent keep{WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One};
constexpr WGPUBlendState blend_over{over, keep};
constexpr WGPUBlendState blend_multiply{multiply, keep};

struct PipelineDesc {
    std::string_view fragment;
    bool draws_meshes = false;
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;
    std::uint32_t samples = 1;
    WGPUCompareFunction depth_test = WGPUCompareFunction_Undefined;
    const WGPUBlendState* blend = nullptr;
};

PipelineDesc desc_of(Program program, WGPUTextureFormat color, std::uint32_t samples) {
    constexpr WGPUCompareFunction nearer = WGPUCompareFunction_GreaterEqual;
    switch (program) {
    case Program::shadow: return {"shadow_fragment", true, WGPUTextureFormat_Undefined, 1, nearer};
    case Program::geometry: return {"geometry_fragment", true, geometry_format, 1, nearer};
    case Program::occlusion: return {"occlusion_fragment", false, occlusion_format};
    case Program::occlusion_blur: return {"occlusion_blur_fragment", false, occlusion_format};
    case Program::opaque: return {"surface_fragment", true, color, samples, nearer};
    case Program::sky: return {"sky_fragment", false, color, samples, nearer};
    case Program::filter: return {"filter_fragment", true, color, samples, nearer, &blend_multiply};
    case Program::marks: return {"mark_fragment", false, color, samples, nearer, &blend_over};
    case Program::blended: break;
    }
    return {"surface_fragment", true, color, samples, nearer, &blend_over};
}

WGPUVertexState vertex_stage(WGPUShaderModule module, Program program, const PipelineDesc& desc) {
    if (program == Program::marks) {
        return {.module = module, .entryPoint = to_wgpu("mark_vertex"), .bufferCount = 1, .buffers = &mark_buffer};
    }
    return {.module = module,
            .entryPoint = to_wgpu(desc.draws_meshes ? "mesh_vertex" : "screen_vertex"),
            .bufferCount = desc.draws_meshes ? vertex_buffers.size() : 0,
            .buffers = vertex_buffers.data()};
}

} // namespace

Pipelines::Pipelines(const Gpu& gpu, WGPUTextureFormat color_format, Quality quality)
    : device_(gpu.device()), color_format_(color_format), quality_(quality), layouts_(make_layouts(device_)) {
    const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL}, .code = to_wgpu(shader_source)};
    const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
    module_.reset(wgpuDeviceCreateShaderModule(device_, &descriptor));
}

WGPURenderPipeline Pipelines::get(const PipelineKey& key) {
    Handle<WGPURenderPipeline>& pipeline = made_[key];
    if (!pipeline) {
        pipeline = create(key);
    }
    return pipeline.get();
}

Handle<WGPUPipelineLayout> Pipelines::create_layout(Program program) const {
    std::vector groups{layouts_.frame.get()};
    if (program == Program::occlusion || program == Program::occlusion_blur) {
        groups.push_back(layouts_.screen.get());
    } else if (program == Program::shadow || program == Program::geometry) {
        groups.push_back(layouts_.material.get());
    } else if (program != Program::sky && program != Program::marks) {
        groups.push_back(layouts_.material.get());
        groups.push_back(layouts_.lighting.get());
    }
    const WGPUPipelineLayoutDescriptor descriptor{.bindGroupLayoutCount = groups.size(),
                                                  .bindGroupLayouts = groups.data()};
    return Handle<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device_, &descriptor));
}

Handle<WGPURenderPipeline> Pipelines::create(const PipelineKey& key) const {
    const PipelineDesc desc = desc_of(key.program, color_format_, sample_count(quality_));
    const std::array<WGPUConstantEntry, 4> constants{
        {{.key = to_wgpu("draft"), .value = quality_ == Quality::draft ? 1.0 : 0.0},
         {.key = to_wgpu("cutout"), .value = key.cutout ? 1.0 : 0.0},
         {.key = to_wgpu("textured"), .value = key.textured ? 1.0 : 0.0},
         {.key = to_wgpu("translucent"), .value = desc.blend != nullptr ? 1.0 : 0.0}}};
    const WGPUColorTargetState target{.format = desc.format, .blend = desc.blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment{.module = module_.get(),
                                     .entryPoint = to_wgpu(desc.fragment),
                                     .constantCount = constants.size(),
                                     .constants = constants.data(),
                                     .targetCount = desc.format == WGPUTextureFormat_Undefined ? 0U : 1U,
                                     .targets = &target};

    constexpr WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                              WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
    const bool writes_depth = desc.draws_meshes && desc.blend == nullptr;
    const WGPUDepthStencilState depth{.format = depth_format,
                                      .depthWriteEnabled =
                                          writes_depth ? WGPUOptionalBool_True : WGPUOptionalBool_False,
                                      .depthCompare = desc.depth_test,
                                      .stencilFront = no_stencil,
                                      .stencilBack = no_stencil};

    const Handle<WGPUPipelineLayout> layout = create_layout(key.program);
    const WGPURenderPipelineDescriptor descriptor{
        .layout = layout.get(),
        .vertex = vertex_stage(module_.get(), key.program, desc),
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = key.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                      .cullMode = key.double_sided ? WGPUCullMode_None : WGPUCullMode_Back},
        .depthStencil = desc.depth_test == WGPUCompareFunction_Undefined ? nullptr : &depth,
        .multisample = {.count = desc.samples, .mask = ~0U},
        .fragment = key.program == Program::shadow && !key.cutout ? nullptr : &fragment};
    return Handle<WGPURenderPipeline>(wgpuDeviceCreateRenderPipeline(device_, &descriptor));
}

} // namespace crumple::render
