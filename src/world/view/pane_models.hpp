// The models that show panes. All of them are made before any pane breaks, and all that look alike share them.
#pragma once

#include "models/glass/glazing.hpp"
#include "world/view/mesh_cache.hpp"

namespace crumple::world {

/// Those of one glazing.
struct PaneModels {
    explicit PaneModels(glass::GlazingPtr of);

    /// The cracked windscreen `pane` as it is baked, with its cracks from `origin`.
    MeshCache::BakedPtr cracked(const MeshCache::Baked& baked, std::size_t pane, Vec3 origin);

    glass::GlazingPtr glazing;
    std::shared_ptr<const Model> all_intact;
    std::vector<std::shared_ptr<const Model>> intact, broken; ///< For each pane.
    std::vector<MeshCache::BakedPtr> held;                    ///< All of those, in each way that they were baked.

private:
    struct Cracked {
        std::shared_ptr<const Model> from_middle;
        Vec3 origin;
        MeshCache::BakedPtr baked;
    };
    std::vector<Cracked> cracked_;
};

class PaneModelCache {
public:
    std::shared_ptr<PaneModels> of(const glass::GlazingPtr& glazing);

private:
    std::map<std::uint64_t, std::shared_ptr<PaneModels>> entries_;
    std::size_t trim_at_ = 0;
};

} // namespace crumple::world
