// Materials and their textures on the adapter.
#pragma once

#include "render/gpu.hpp"

#include <map>
#include <tuple>

namespace crumple::render {

struct GpuImage {
    std::shared_ptr<const Image> source; ///< Held so that its address stays a valid key.
    GpuTexture texture;
};

struct GpuMaterial {
    Handle<WGPUBuffer> data;
    Handle<WGPUBindGroup> group;
    std::vector<std::shared_ptr<const GpuImage>> images;
};

/// Exporters write an emission of exactly (1, 1, 1) as the factor of an emissive texture, and tools that strip
/// textures leave it behind. One or two such materials may be lamps. From three on, their emission is dropped.
std::vector<Material> without_stray_emission(std::vector<Material> materials);

/// Uploads each image once, however many materials and models use it.
class Materials {
public:
    Materials(Gpu& gpu, WGPUBindGroupLayout layout);

    GpuMaterial upload(const Material& material);
    /// Stops sharing what has been uploaded so far, which after an error may be invalid.
    void forget_images() { images_.clear(); }

private:
    std::shared_ptr<const GpuImage> image(const std::shared_ptr<const Image>& source, bool is_color);
    WGPUSampler sampler(const Texture& texture);

    Gpu* gpu_;
    WGPUBindGroupLayout layout_;
    GpuTexture white_;
    std::map<std::pair<const Image*, bool>, std::weak_ptr<const GpuImage>> images_;
    std::map<std::tuple<Wrap, Wrap, bool>, Handle<WGPUSampler>> samplers_;
};

} // namespace crumple::render
