// A model's vertices bound to joints, for any engine's ordinary skinning.
#pragma once

#include <crumple/model.hpp>

#include <array>

namespace crumple::assets {

struct Joints {
    std::array<std::uint16_t, 4> indices{};
};

/// Joints that only move, and do not turn. All is in the model's frame.
struct Skinning {
    std::vector<Vec3> bound_at, now_at; ///< For each joint.
    /// For each mesh and vertex. A mesh that stays rigid has none.
    std::vector<std::vector<Joints>> joints;
    std::vector<std::vector<Vec4>> weights;
};

/// `model` is from `baked`.
Status save_skinned_glb(const Model& model, const Skinning& skinning, const std::filesystem::path& path);

} // namespace crumple::assets
