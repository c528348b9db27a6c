#pragma once

#include "models/deform/skin.hpp"
#include "world/defs/appearance.hpp"
#include "world/view/torn_mesh.hpp"

#include <map>

namespace crumple::world {

/// Models that are cut, placed and made ready to deform, for all entities that look alike to share.
class MeshCache {
public:
    struct Baked {
        std::shared_ptr<const Model> source; ///< Kept so that its address, which is in the key, stays its own.
        std::shared_ptr<const Model> model;
        deform::SkinPtr skin; ///< Null for a mesh that stays rigid.
    };
    using BakedPtr = std::shared_ptr<const Baked>;

    /// Without `creases` it stays rigid.
    BakedPtr baked(const Visual& visual, const Affine& placement, const std::optional<deform::CreasePlan>& creases = {},
                   TornSide side = {});
    /// Of those that no entity shows, it keeps only the ones that were last asked for.
    void trim();
    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        BakedPtr baked;
        std::size_t bytes = 0;
        std::uint64_t last_asked = 0;
    };

    std::map<std::uint64_t, Entry> entries_;
    std::size_t bytes_ = 0;
    std::uint64_t requests_ = 0;
};

/// Of the arrays that a deformation changes.
std::size_t bytes_of_vertices(const Model& model);

} // namespace crumple::world
