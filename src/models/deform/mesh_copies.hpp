// An entity's own copies of the meshes of a Skin, and what has changed in them.
#pragma once

#include "models/deform/skin.hpp"

#include <crumple/deform.hpp>

namespace crumple::deform {

/// Each array ends in `lane_count` spare vertices, so that a kernel can always write a whole vector.
struct MeshCopy {
    std::vector<Vec3> positions, normals;
    std::vector<Vec4> tangents;
    std::vector<Vec2> wear;
    bool is_at_rest = true;
};

class MeshCopies {
public:
    explicit MeshCopies(SkinPtr skin) : skin_(std::move(skin)), copies_(skin_->model->meshes.size()) {}

    const Skin& skin() const { return *skin_; }
    MeshCopy& edit(std::uint32_t mesh);
    /// Makes a change to the vertices from `first` up to `end` the next version.
    void publish(std::uint32_t mesh, const Bounds& bounds, std::uint32_t first, std::uint32_t end);
    /// Puts every mesh back at rest.
    void reset();
    /// Copies meshes that have no copy yet, until it has reached that many vertices. Returns how many it copied.
    std::size_t reserve(std::size_t vertices);

    std::span<const DeformedMesh> listed() const { return listed_; }
    /// The sum of all ranges that have been published.
    std::uint64_t vertices_changed() const { return vertices_changed_; }

private:
    void copy_rest(std::uint32_t mesh);

    SkinPtr skin_;
    std::vector<MeshCopy> copies_; ///< One for each mesh.
    std::vector<DeformedMesh> listed_;
    std::uint64_t vertices_changed_ = 0;
};

} // namespace crumple::deform
