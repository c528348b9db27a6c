// Dents: how a record of impacts displaces the space in and around a body.
#pragma once

#include <crumple/deform.hpp>

#include <cstdint>
#include <span>

namespace crumple::deform {

/// The inputs that determine the shape of the dents. They have passed validation.
struct Dents {
    std::span<const Impact> record;
    const DeformDesc& desc; ///< With its regions already fitted.
    /// The AABB of the body's collider, which defines inwards, the top and the sides. A part passes its carrier's, so
    /// that the two deform together.
    Bounds body;
    std::uint64_t frame = 0; ///< An impact in this frame is already partly formed.
    float dt = 1.0f / 60;
};

bool have_settled(const Dents& dents);
/// How far the dents push a point of the body. A mesh has folds on top of this.
Vec3 displacement_at(const Dents& dents, Vec3 point);

} // namespace crumple::deform
