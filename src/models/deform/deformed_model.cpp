#include "models/deform/deformed_model.hpp"

#include "core/float_mode.hpp"
#include "models/deform/dent_warp.hpp"
#include "models/deform/lattice_warp.hpp"
#include "models/deform/mesh_copies.hpp"

#include <utility>
#include <variant>

namespace crumple::deform {

struct DeformedModel::Content {
    MeshCopies copies;
    std::variant<LatticeWarp, DentWarp> warp;

    template <class Kind, class Damage, class... Settings>
    void show(const Skin& skin, const Damage& damage, Settings... settings) {
        const bool is_new = !std::holds_alternative<Kind>(warp);
        Kind& kind = is_new ? warp.emplace<Kind>(settings...) : std::get<Kind>(warp);
        if (!kind.is_current(damage)) {
            const FloatMode mode;
            kind.change_to(damage);
            copies.refresh(skin, kind, is_new);
        }
    }
};

DeformedModel::DeformedModel(SkinPtr skin, Simd simd) : skin_(std::move(skin)), simd_(simd) {}
DeformedModel::DeformedModel(DeformedModel&&) noexcept = default;
DeformedModel& DeformedModel::operator=(DeformedModel&&) noexcept = default;
DeformedModel::~DeformedModel() = default;

std::span<const DeformedMesh> DeformedModel::show(const Dents& dents) {
    if (!content_ && !dents.record.empty()) {
        content_ = std::make_unique<Content>();
    }
    if (content_) {
        content_->show<DentWarp>(*skin_, dents, simd_);
    }
    return meshes();
}

std::span<const DeformedMesh> DeformedModel::show(const Lattice& lattice) {
    if (!content_ && lattice.max_offset() > 0) {
        content_ = std::make_unique<Content>();
    }
    if (content_) {
        content_->show<LatticeWarp>(*skin_, lattice);
    }
    return meshes();
}

std::span<const DeformedMesh> DeformedModel::meshes() const {
    return content_ ? content_->copies.listed() : std::span<const DeformedMesh>();
}

} // namespace crumple::deform
