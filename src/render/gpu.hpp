// An open device. It turns wgpu's errors, which would otherwise abort, into values.
#pragma once

#include "render/adapter.hpp"

#include <crumple/render.hpp>

#include <bit>
#include <span>

namespace crumple::render {

struct GpuTexture {
    Handle<WGPUTexture> texture;
    Handle<WGPUTextureView> view;
};

struct TextureShape {
    WGPUTextureFormat format = WGPUTextureFormat_Undefined;
    std::uint32_t width = 1, height = 1;
    std::uint32_t samples = 1, levels = 1, layers = 1;
    WGPUTextureFormat alias = WGPUTextureFormat_Undefined; ///< Another format in which it can be viewed.
};

/// A resource of a bind group. Its place in the list is its binding.
WGPUBindGroupEntry binding(WGPUBuffer buffer, std::uint64_t size);
WGPUBindGroupEntry binding(WGPUTextureView view);
WGPUBindGroupEntry binding(WGPUSampler sampler);

class Gpu {
public:
    /// It stays at one address, which the device's callbacks hold.
    static Result<std::unique_ptr<Gpu>> open(Adapter adapter);

    const Adapter& adapter() const { return adapter_; }
    WGPUDevice device() const { return device_.get(); }
    WGPUQueue queue() const { return queue_.get(); }
    const std::string& name() const { return adapter_.name; }
    const WGPULimits& limits() const { return limits_; }

    /// Every buffer can be written to.
    Handle<WGPUBuffer> create_buffer(WGPUBufferUsage usage, std::uint64_t size);
    GpuTexture create_texture(WGPUTextureUsage usage, const TextureShape& shape);
    Handle<WGPUBindGroup> create_group(WGPUBindGroupLayout layout, std::vector<WGPUBindGroupEntry> entries) const;

    template <class T> void write(WGPUBuffer buffer, std::uint64_t offset, std::span<const T> values) const {
        if (!values.empty()) {
            wgpuQueueWriteBuffer(queue(), buffer, offset, values.data(), values.size_bytes());
        }
    }

    /// The first error since the last call. A lost device stays an error.
    Status take_error();
    /// Submits nothing if there has been an error.
    Status submit(Handle<WGPUCommandEncoder> encoder);

    RenderStats stats;

private:
    std::string error_;
    std::string loss_;
    WGPULimits limits_{};
    Adapter adapter_;
    Handle<WGPUDevice> device_;
    Handle<WGPUQueue> queue_;
};

/// A buffer that is filled anew for each picture, and grows as needed.
class StreamBuffer {
public:
    explicit StreamBuffer(WGPUBufferUsage usage) : usage_(usage) {}

    template <class T> void fill(Gpu& gpu, std::span<const T> values) {
        if (values.size_bytes() > capacity_) {
            capacity_ = std::bit_ceil(std::max<std::size_t>(values.size(), 1024)) * sizeof(T);
            buffer_ = gpu.create_buffer(usage_, capacity_);
        }
        gpu.write(buffer_.get(), 0, values);
    }

    WGPUBuffer get() const { return buffer_.get(); }
    void release() { *this = StreamBuffer(usage_); }

private:
    WGPUBufferUsage usage_;
    Handle<WGPUBuffer> buffer_;
    std::size_t capacity_ = 0;
};

} // namespace crumple::render
