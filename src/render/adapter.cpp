#include "render/adapter.hpp"

#include "core/error.hpp"
#include "platform/linux.hpp"

#include <algorithm>
#include <array>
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

/// Asks the Vulkan loader that wgpu has opened, since wgpu has no call for it.
bool has_extension(std::string_view name) {
    struct Extension { // VkExtensionProperties
        std::array<char, 256> name;
        std::uint32_t version;
    };
    using Enumerate = std::int32_t (*)(const char* layer, std::uint32_t* count, Extension* extensions);
    const auto enumerate =
        reinterpret_cast<Enumerate>(function_of_loaded("libvulkan.so.1", "vkEnumerateInstanceExtensionProperties"));
    std::uint32_t count = 0;
    if (enumerate == nullptr || enumerate(nullptr, &count, nullptr) != 0) {
        return false;
    }
    std::vector<Extension> extensions(count);
    enumerate(nullptr, &count, extensions.data());
    return std::ranges::any_of(extensions, [&](const Extension& each) { return each.name.data() == name; });
}

/// Among the drivers that the Vulkan loader finds as the environment stands.
std::optional<Adapter> best_adapter(bool software, const Presentation* window) {
    // OpenGL is left out: wgpu would quietly fall back to it, and its pictures differ.
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary,
                                    .flags = WGPUInstanceFlag_DiscardHalLabels};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    Adapter best{.instance = Handle<WGPUInstance>(wgpuCreateInstance(&descriptor))};
    if (!best.instance || (window != nullptr && !has_extension(window->extension))) {
        return std::nullopt;
    }
    std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, nullptr));
    wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, found.data());
    for (WGPUAdapter candidate : found) {
        Handle<WGPUAdapter> adapter(candidate);
        WGPUAdapterInfo info{.adapterType = WGPUAdapterType_Unknown};
        wgpuAdapterGetInfo(candidate, &info);
        const bool allowed = (!software || info.adapterType == WGPUAdapterType_CPU) &&
                             (window == nullptr || window->is_possible(best.instance.get(), candidate));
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
    const std::filesystem::path packaged =
        library_holding(reinterpret_cast<void*>(&wgpuCreateInstance)).replace_filename("lvp_icd.json");
    std::error_code ignored;
    return packaged.has_parent_path() && exists(packaged, ignored) ? packaged : configured_manifest;
}

/// The loader takes a driver from outside its search path only through the environment, which is put back at once.
std::optional<Adapter> lavapipe_adapter(const Presentation* window) {
    const std::filesystem::path manifest = lavapipe_manifest();
    if (manifest.empty()) {
        return std::nullopt;
    }
    set_environment(driver_variable, manifest.c_str());
    std::optional<Adapter> adapter = best_adapter(true, window);
    set_environment(driver_variable, nullptr);
    return adapter;
}

} // namespace

Result<Adapter> find_adapter(bool software, const Presentation* window) {
    static std::mutex environment;
    const std::scoped_lock lock(environment);
    const std::string missing = fmt::format(
        "there is no {} adapter {}", software ? "software" : "graphics",
        window != nullptr
            ? fmt::format("that can present to the window, which takes a Vulkan driver with {}", window->extension)
            : "to draw with");

    for (const char* variable : {driver_variable, "VK_ICD_FILENAMES"}) {
        if (const char* drivers = std::getenv(variable)) {
            if (std::optional<Adapter> chosen = best_adapter(software, window)) {
                return *std::move(chosen);
            }
            return fail(ErrorCode::no_adapter, "", "{}: {} is '{}', which gives none; correct it or unset it", missing,
                        variable, drivers);
        }
    }

    // Pictures that have to repeat prefer the build's own driver to whichever version the system has.
    std::optional<Adapter> adapter = software ? lavapipe_adapter(window) : best_adapter(false, window);
    if (!adapter) {
        adapter = software ? best_adapter(true, window) : lavapipe_adapter(window);
    }
    if (!adapter) {
        return fail(ErrorCode::no_adapter, "",
                    "{}; install a Vulkan driver such as Mesa's lavapipe, or point {} at one", missing,
                    driver_variable);
    }
    return *std::move(adapter);
}

} // namespace crumple::render
