#include "deform/deformed_model.hpp"

#include "core/float_mode.hpp"
#include "deform/dent_warp.hpp"
#include "deform/mesh_copies.hpp"

#include <utility>

namespace crumple::deform {

struct DeformedModel::Content {
    MeshCopies copies;
    DentWarp dents;
};

DeformedModel::DeformedModel(SkinPtr skin, Simd simd) : skin_(std::move(skin)), simd_(simd) {}
DeformedModel::DeformedModel(DeformedModel&&) noexcept = default;
DeformedModel& DeformedModel::operator=(DeformedModel&&) noexcept = default;
DeformedModel::~DeformedModel() = default;

std::span<const DeformedMesh> DeformedModel::show(const Dents& dents) {
    if (content_ ? content_->dents.is_settled_at(dents) : dents.record.empty()) {
        return meshes();
    }
    if (!content_) {
        content_ = std::make_unique<Content>(Content{{}, DentWarp(simd_)});
    }
    const FloatMode mode;
    content_->dents.change_to(dents);
    content_->copies.refresh(*skin_, content_->dents);
    return meshes();
}

std::span<const DeformedMesh> DeformedModel::meshes() const {
    return content_ ? content_->copies.listed() : std::span<const DeformedMesh>();
}

} // namespace crumple::deform
