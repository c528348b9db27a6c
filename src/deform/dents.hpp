// Dents: how a record of impacts displaces the space in and around a body.
#pragma once

#include <crumple/deform.hpp>

#include <cstdint>
#include <span>

namespace crumple::deform {

/// All that the shape of the dents depends on. Its numbers have passed validation.
struct Dents {
    std::span<const Impact> record;
    const DeformDesc& desc; ///< With its regions already fitted.
    /// The box around the body's own collider, which says where inwards, the top and the sides are. A part passes its
    /// carrier's, so that the two move as one.
    Bounds body;
    std::uint64_t frame = 0; ///< An impact of this very frame already shows a little.
    float dt = 1.0f / 60;
};

/// How far the dents move a point of the body. A vertex there moves by exactly this.
Vec3 displacement_at(const Dents& dents, Vec3 point);

} // namespace crumple::deform
