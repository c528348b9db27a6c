// The deformed meshes of one entity.
#pragma once

#include "models/deform/folds.hpp"
#include "models/deform/mesh_copies.hpp"

namespace crumple::deform {

/// The deformed vertices of a Skin. They depend only on the argument of the last `show`, so they are in no hash or
/// snapshot. A mesh is copied when it is first deformed, unless `reserve` has done so.
class DeformedModel {
public:
    explicit DeformedModel(SkinPtr skin, Simd simd = Simd::best) : skin_(std::move(skin)), simd_(simd) {}

    /// `folds` are on the skin's grid, or null for none. It recomputes only the cells that differ from the last.
    std::span<const DeformedMesh> show(const FoldsPtr& folds);

    /// Copies meshes ahead, so that the first deformation costs no more than a later one. It stops at the mesh that
    /// reaches `vertices`, and returns how many it copied.
    std::size_t reserve(std::size_t vertices) { return copies().reserve(vertices); }

    /// Every mesh that has ever been deformed, in the model's order. Valid until the next `show`, even if this object
    /// is moved.
    std::span<const DeformedMesh> meshes() const { return copies_ ? copies_->listed() : std::span<DeformedMesh>(); }

    /// The sum of all their changed ranges so far.
    std::uint64_t vertices_changed() const { return copies_ ? copies_->vertices_changed() : 0; }

    const Skin& skin() const { return *skin_; }

private:
    MeshCopies& copies();

    SkinPtr skin_;
    Simd simd_;
    FoldsPtr shown_;
    std::unique_ptr<MeshCopies> copies_; ///< Null until there is something to show.
};

} // namespace crumple::deform
