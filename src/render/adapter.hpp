// Finding something to draw with.
#pragma once

#include "render/handle.hpp"

#include <crumple/error.hpp>

namespace crumple::render {

struct Adapter {
    Handle<WGPUInstance> instance;
    Handle<WGPUAdapter> adapter;
    std::string name;
    WGPUAdapterType type = WGPUAdapterType_Unknown;
};

/// The fastest adapter, or with `software` only one that runs on the processor.
Result<Adapter> find_adapter(bool software);

} // namespace crumple::render
