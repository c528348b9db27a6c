// A target with no window, whose pixels come back as an image.
#pragma once

#include "render/passes.hpp"

namespace crumple::render {

class Offscreen {
public:
    static constexpr WGPUTextureFormat format = WGPUTextureFormat_RGBA8UnormSrgb;

    Target target(Gpu& gpu, std::uint32_t width, std::uint32_t height);

    /// Submits what has been drawn into the target, and waits for it.
    Result<Image> read(Gpu& gpu, Handle<WGPUCommandEncoder> encoder) const;

private:
    std::uint32_t padded_row_bytes() const;

    std::uint32_t width_ = 0, height_ = 0;
    GpuTexture texture_;
    Handle<WGPUBuffer> readback_;
};

} // namespace crumple::render
