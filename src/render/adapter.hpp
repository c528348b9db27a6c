// Selects a graphics adapter.
#pragma once

#include "render/handle.hpp"

#include <crumple/error.hpp>

#include <functional>

namespace crumple::render {

struct Adapter {
    Handle<WGPUInstance> instance;
    Handle<WGPUAdapter> adapter;
    std::string name;
    WGPUAdapterType type = WGPUAdapterType_Unknown;
};

/// What a window needs of an adapter.
struct Presentation {
    std::string_view extension; ///< Of Vulkan. Without it, wgpu aborts when it is asked for the window's surface.
    std::function<bool(WGPUInstance, WGPUAdapter)> is_possible; ///< Is called only if a driver has the extension.
};

/// The fastest adapter, or with `software` only one that runs on the processor. With `window`, only one that can
/// present to it.
Result<Adapter> find_adapter(bool software, const Presentation* window = nullptr);

} // namespace crumple::render
