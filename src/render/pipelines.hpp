// The shaders, compiled for each use when it is first needed.
#pragma once

#include "render/camera.hpp"
#include "render/gpu.hpp"

#include <compare>
#include <map>

namespace crumple::render {

inline constexpr WGPUTextureFormat depth_format = WGPUTextureFormat_Depth32Float;
inline constexpr WGPUTextureFormat geometry_format = WGPUTextureFormat_RGBA32Float; ///< Normal and distance.
inline constexpr WGPUTextureFormat occlusion_format = WGPUTextureFormat_RG32Float;  ///< Openness and distance.

enum class Program {
    shadow,
    geometry,
    occlusion,
    occlusion_blur,
    opaque,
    sky,
    filter, ///< Colours what is behind glass, before the glass itself is blended over it.
    blended,
    marks,
};

struct PipelineKey {
    Program program = Program::opaque;
    bool cutout = false; ///< It may discard fragments, which costs the early depth test.
    bool textured = false;
    bool double_sided = false;
    bool mirrored = false;
    auto operator<=>(const PipelineKey&) const = default;
};

struct Layouts {
    Handle<WGPUBindGroupLayout> frame, material, lighting, screen;
};

class Pipelines {
public:
    /// `color_format` is the final picture's, and has to be an sRGB one.
    Pipelines(const Gpu& gpu, WGPUTextureFormat color_format, Quality quality = Quality::full);

    const Layouts& layouts() const { return layouts_; }
    WGPUTextureFormat color_format() const { return color_format_; }
    Quality quality() const { return quality_; }
    WGPURenderPipeline get(const PipelineKey& key);

private:
    Handle<WGPUPipelineLayout> create_layout(Program program) const;
    Handle<WGPURenderPipeline> create(const PipelineKey& key) const;

    WGPUDevice device_;
    WGPUTextureFormat color_format_;
    Quality quality_;
    Handle<WGPUShaderModule> module_;
    Layouts layouts_;
    std::map<PipelineKey, Handle<WGPURenderPipeline>> made_;
};

} // namespace crumple::render
