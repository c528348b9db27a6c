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

/// The length of a rectangle with the waterplane's fore-and-aft second moment.
inline float sailing_length(const Waterplane& plane, Quat rotation) {
    const Vec3 bow = rotation * Vec3{0, 0, 1};
    const float spread = bow.x * bow.x * plane.xx + 2 * bow.x * bow.z * plane.xz + bow.z * bow.z * plane.zz;
    return std::sqrt(12 * std::max(spread / plane.area, 1e-9f));
}

/// Along the world's axes, from the hull's origin.
struct Immersion {
    float volume = 0;
    Vec3 center;
    float draft = 0;
    Waterplane waterplane;
};

/// `to_world` may stretch the hull. A box on waves is tested cell by cell, and all else is clipped exactly.
Immersion immerse(const Hull& hull, const Affine& to_world, const Sea& sea, Simd simd);

/// What lies under a plane, in the frame of the triangles.
struct Cut {
    float volume = 0;
    Vec3 center;
    float area = 0; ///< Of the waterplane.
};

/// Much quicker than `immerse`, since the water is flat and the waterplane's moments are left out.
Cut cut(std::span<const TriangleBlock> triangles, Vec3 up, Vec3 on_surface, Simd simd);

} // namespace crumple::vessel
