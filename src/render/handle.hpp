// Ownership of wgpu's objects.
#pragma once

#include <wgpu.h>

#include <memory>
#include <string>
#include <string_view>

namespace crumple::render {

struct Release {
    void operator()(WGPUAdapter object) const { wgpuAdapterRelease(object); }
    void operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
    void operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
    void operator()(WGPUBuffer object) const { wgpuBufferRelease(object); }
    void operator()(WGPUCommandBuffer object) const { wgpuCommandBufferRelease(object); }
    void operator()(WGPUCommandEncoder object) const { wgpuCommandEncoderRelease(object); }
    void operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
    void operator()(WGPUInstance object) const { wgpuInstanceRelease(object); }
    void operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
    void operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
    void operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
    void operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
    void operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
    void operator()(WGPUSurface object) const { wgpuSurfaceRelease(object); }
    void operator()(WGPUTexture object) const { wgpuTextureRelease(object); }
    void operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }

    void operator()(WGPURenderPassEncoder pass) const {
        wgpuRenderPassEncoderEnd(pass);
        wgpuRenderPassEncoderRelease(pass);
    }
};

template <class Object> using Handle = std::unique_ptr<std::remove_pointer_t<Object>, Release>;

constexpr WGPUStringView to_wgpu(std::string_view text) { return {text.data(), text.size()}; }

inline std::string from_wgpu(WGPUStringView text) {
    if (!text.data) {
        return {};
    }
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

} // namespace crumple::render
