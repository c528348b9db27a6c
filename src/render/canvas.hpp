// The last pass into a window: the world's picture, stretched to fit, and the flat layer over it. It works on sRGB
// bytes as they are, which is how the colours of an interface are meant to blend.
#pragma once

#include "render/flat_layer.hpp"
#include "render/passes.hpp"

namespace crumple::render {

class Canvas {
public:
    static constexpr WGPUTextureFormat picture_format = WGPUTextureFormat_RGBA8UnormSrgb;

    /// `format` is the window's, and is no sRGB one.
    Canvas(Gpu& gpu, WGPUTextureFormat format);

    /// Where to draw the world.
    Target picture(std::uint32_t width, std::uint32_t height);

    void set_texture(std::uint64_t id, const Image& image);
    void remove_texture(std::uint64_t id) { textures_.erase(id); }

    void encode(WGPUCommandEncoder encoder, const FlatLayer& layer, const Target& window);

private:
    struct BoundTexture {
        GpuTexture texture;
        Handle<WGPUBindGroup> group;
    };

    Handle<WGPUBindGroup> group_of(WGPURenderPipeline pipeline, WGPUTextureView view) const;
    void draw_layer(WGPURenderPassEncoder pass, const FlatLayer& layer, const Target& window);

    Gpu* gpu_;
    Handle<WGPURenderPipeline> stretch_, blend_;
    Handle<WGPUSampler> sampler_;
    BoundTexture picture_;
    Target picture_target_;
    std::map<std::uint64_t, BoundTexture> textures_;
    std::vector<FlatVertex> in_clip_space_;
    StreamBuffer vertices_{WGPUBufferUsage_Vertex}, indices_{WGPUBufferUsage_Index};
};

} // namespace crumple::render
