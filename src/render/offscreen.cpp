#include "render/offscreen.hpp"

#include "core/error.hpp"

namespace crumple::render {

std::uint32_t Offscreen::padded_row_bytes() const {
    constexpr std::uint32_t alignment = 256; // Of the rows in a copy from a texture.
    return (4 * width_ + alignment - 1) / alignment * alignment;
}

Target Offscreen::target(Gpu& gpu, std::uint32_t width, std::uint32_t height) {
    if (width != width_ || height != height_) {
        width_ = width;
        height_ = height;
        texture_ =
            gpu.create_texture(WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, {format, width, height});
        readback_ = gpu.create_buffer(WGPUBufferUsage_MapRead, std::uint64_t{padded_row_bytes()} * height);
    }
    return {texture_.view.get(), width, height};
}

Result<Image> Offscreen::read(Gpu& gpu, Handle<WGPUCommandEncoder> encoder) const {
    const WGPUTexelCopyTextureInfo from{.texture = texture_.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{{0, padded_row_bytes(), height_}, readback_.get()};
    const WGPUExtent3D extent{width_, height_, 1};
    wgpuCommandEncoderCopyTextureToBuffer(encoder.get(), &from, &to, &extent);
    CRUMPLE_TRY(gpu.submit(std::move(encoder)));

    std::optional<bool> mapped;
    const auto done = [](WGPUMapAsyncStatus status, WGPUStringView, void* result, void*) {
        *static_cast<std::optional<bool>*>(result) = status == WGPUMapAsyncStatus_Success;
    };
    const std::size_t size = std::size_t{padded_row_bytes()} * height_;
    wgpuBufferMapAsync(readback_.get(), WGPUMapMode_Read, 0, size,
                       {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = done, .userdata1 = &mapped});
    while (!mapped.has_value()) {
        wgpuDevicePoll(gpu.device(), 1, nullptr);
    }
    CRUMPLE_TRY(gpu.take_error());
    if (!*mapped) {
        return fail(ErrorCode::render, "", "the picture could not be read back from '{}'", gpu.name());
    }

    const auto* rows = static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(readback_.get(), 0, size));
    const std::size_t row_bytes = std::size_t{4} * width_;
    Image image{width_, height_, std::vector<std::uint8_t>(row_bytes * height_)};
    for (std::size_t y = 0; y < height_; ++y) {
        std::copy_n(rows + y * padded_row_bytes(), row_bytes, &image.pixels[y * row_bytes]);
    }
    wgpuBufferUnmap(readback_.get());
    return image;
}

} // namespace crumple::render
