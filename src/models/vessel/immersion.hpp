// The part of a hull that is under water.
#pragma once

#include "models/vessel/hull.hpp"
#include "models/vessel/surroundings.hpp"

namespace crumple::vessel {

/// The cut that the surface makes through a hull, seen from above.
struct Waterplane {
    float area = 0;
    Vec3 center;                  ///< Its Y is zero.
    float xx = 0, zz = 0, xz = 0; ///< Second moments about `center`, in m⁴.
};

/// Along the world's axes, from the hull's origin.
struct Immersion {
    float volume = 0;
    Vec3 center;
    float draft = 0;
    Waterplane waterplane;
};

/// `to_world` may stretch the hull. A box on waves is tested cell by cell, and all else is clipped exactly.
Immersion immerse(const Hull& hull, const Affine& to_world, const Sea& sea, Simd simd);

} // namespace crumple::vessel
