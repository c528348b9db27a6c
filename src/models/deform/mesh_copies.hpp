// Applies any deformation to meshes: copies them on first change, recomputes changed clusters and reports the range.
#pragma once

#include "models/deform/skin.hpp"
#include "models/deform/vertices.hpp"

#include <crumple/deform.hpp>

#include <span>
#include <vector>

namespace crumple::deform {

/// A deformation of space, in its present state.
class Warp {
public:
    virtual ~Warp() = default;

    /// Whether vertices whose rest positions are within `box` may have changed since the last refresh.
    virtual bool has_changed(const Bounds& box) const = 0;
    /// Deforms one cluster of a mesh, whose vertices rest within `box`.
    virtual void apply(std::uint32_t mesh, std::uint32_t cluster, const Bounds& box, const Vertices& rest,
                       Cluster& moved) = 0;
};

/// Private copies of those meshes of one Skin that have moved.
class MeshCopies {
public:
    /// `from_scratch` is for a warp that does not know what was shown last.
    void refresh(const Skin& skin, Warp& warp, bool from_scratch);
    std::span<const DeformedMesh> listed() const { return listed_; }

private:
    struct Copy {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::vector<Vec4> tangents;
        std::vector<Bounds> tree;
    };
    struct Pass;

    std::vector<Copy> copies_; ///< One for each mesh, empty until it moves.
    std::vector<DeformedMesh> listed_;
};

} // namespace crumple::deform
