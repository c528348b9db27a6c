#pragma once

#include "models/deform/deformed_model.hpp"
#include "world/defs/appearance.hpp"

#include <map>

namespace crumple::world {

/// Meshes that are ready to draw. Each is built when it is first asked for, and dropped after a round without use.
class MeshCache {
public:
    /// Shared by all entities that look alike.
    struct Baked {
        std::shared_ptr<const Model> source; ///< Kept so that its address, which is in the key, stays its own.
        std::shared_ptr<const Model> model;
        deform::SkinPtr skin; ///< Null for a mesh that stays rigid.
        std::uint64_t last_used = 0;
    };
    struct Deformed {
        deform::DeformedModel meshes;
        std::uint64_t id = 0, last_used = 0;
    };

    explicit MeshCache(Simd simd) : simd_(simd) {}

    const Baked& baked(const Visual& visual, const Affine& placement, bool deformable);
    Deformed& deformed(Entity entity, const deform::SkinPtr& skin);
    void end_round();

private:
    Simd simd_;
    std::uint64_t round_ = 0;
    std::map<std::uint64_t, Baked> baked_;
    std::map<std::pair<Entity, const deform::Skin*>, Deformed> deformed_;
};

} // namespace crumple::world
