#include "render/adapter.hpp"

#include "core/error.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <vector>

namespace crumple::render {
namespace {

#ifdef CRUMPLE_LAVAPIPE_MANIFEST
constexpr const char* configured_manifest = CRUMPLE_LAVAPIPE_MANIFEST;
#else
constexpr const char* configured_manifest = "";
#endif

constexpr const char* driver_variable = "VK_DRIVER_FILES";

/// Higher is faster.
int rank(WGPUAdapterType type) {
    switch (type) {
    case WGPUAdapterType_DiscreteGPU: return 3;
    case WGPUAdapterType_IntegratedGPU: return 2;
    case WGPUAdapterType_CPU: return 0;
    default: return 1;
    }
}

/// Among the drivers that the Vulkan loader finds as the environment stands.
std::optional<Adapter> best_adapter(bool software) {
    // OpenGL is left out: wgpu would quietly fall back to it, and its pictures differ.
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary,
                                    .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    Adapter best{.instance = Handle<WGPUInstance>(wgpuCreateInstance(&descriptor))};
    if (!best.instance) {
        return std::nullopt;
    }
    std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, nullptr));
    wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, found.data());
    for (WGPUAdapter candidate : found) {
        Handle<WGPUAdapter> adapter(candidate);
        WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
        wgpuAdapterGetInfo(candidate, &info);
        const bool allowed = !software || info.adapterType == WGPUAdapterType_CPU;
        if (allowed && (!best.adapter || rank(info.adapterType) > rank(best.type))) {
            best.adapter = std::move(adapter);
            best.name = from_wgpu(info.device);
            best.type = info.adapterType;
        }
        wgpuAdapterInfoFreeMembers(info);
    }
    return best.adapter ? std::optional(std::move(best)) : std::nullopt;
}

/// A package has its driver beside wgpu, wherever it has been put.
std::filesystem::path lavapipe_manifest() {
    if (Dl_info wgpu{}; dladdr(reinterpret_cast<void*>(&wgpuCreateInstance), &wgpu) != 0) {
        std::filesystem::path packaged = std::filesystem::path(wgpu.dli_fname).replace_filename("lvp_icd.json");
        if (std::error_code ignored; exists(packaged, ignored)) {
            return packaged;
        }
    }
    return configured_manifest;
}

/// The loader takes a driver from outside its search path only through the environment, which is put back at once.
std::optional<Adapter> lavapipe_adapter() {
    const std::filesystem::path manifest = lavapipe_manifest();
    if (manifest.empty()) {
        return std::nullopt;
    }
    setenv(driver_variable, manifest.c_str(), 1);
    std::optional<Adapter> adapter = best_adapter(true);
    unsetenv(driver_variable);
    return adapter;
}

} // namespace

Result<Adapter> find_adapter(bool software) {
    static std::mutex environment;
    const std::scoped_lock lock(environment);

    for (const char* variable : {driver_variable, "VK_ICD_FILENAMES"}) {
        if (const char* drivers = std::getenv(variable)) {
            if (std::optional<Adapter> chosen = best_adapter(software)) {
                return *std::move(chosen);
            }
            return fail(ErrorCode::no_adapter, "",
                        "there is no {} adapter to draw with: {} is '{}', which gives none; correct it or unset it",
                        software ? "software" : "graphics", variable, drivers);
        }
    }

    // Pictures that have to repeat prefer the build's own driver to whichever version the system has.
    std::optional<Adapter> adapter = software ? lavapipe_adapter() : best_adapter(false);
    if (!adapter) {
        adapter = software ? best_adapter(true) : lavapipe_adapter();
    }
    if (!adapter) {
        return fail(ErrorCode::no_adapter, "",
                    "there is no {} adapter to draw with; install a Vulkan driver such as Mesa's lavapipe, or point {} "
                    "at one",
                    software ? "software" : "graphics", driver_variable);
    }
    return *std::move(adapter);
}

} // namespace crumple::render
