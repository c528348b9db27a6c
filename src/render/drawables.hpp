// Keeps instances in step with a world's drawables.
#pragma once

#include "render/instances.hpp"

namespace crumple::render {

class DrawableInstances {
public:
    /// An item for each drawable, in the same order. Instances that no drawable needs any more are removed.
    Result<std::vector<RenderItem>> sync(Instances& instances, std::span<const Drawable> drawables);

private:
    struct Entry {
        ModelId id;
        std::map<std::uint32_t, std::uint64_t> versions; ///< By deformed mesh.
        bool in_use = false;
    };

    Result<ModelId> sync_one(Instances& instances, const Drawable& drawable);

    /// By model and `deformed_id`. The instance keeps the model alive, so its address cannot come to mean another.
    std::map<std::pair<const Model*, std::uint64_t>, Entry> entries_;
};

/// Frames `options.subject`, or all that moves, or else everything, from the front left. `items` are from `sync`.
Result<Camera> default_camera(const Instances& instances, std::span<const Drawable> drawables,
                              std::span<const RenderItem> items, const CaptureOptions& options);

} // namespace crumple::render
