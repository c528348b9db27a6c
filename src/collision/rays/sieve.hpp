// Sorts out, four at a time and in floats, the triangles that a ray is sure to miss.
#pragma once

#include "collision/box_tree.hpp"

namespace crumple::collision {

struct Face {
    static constexpr std::uint32_t none = 0xffffffff;

    std::array<std::uint32_t, 3> corners;
    std::uint32_t index = none;
};

/// One cache line. A group that is not full ends at a face that has `none` for its index.
struct alignas(64) FaceGroup {
    std::array<Face, 4> faces;
};

/// A ray, seen end on.
struct RaySight {
    Vec3 origin, across, up;
    float rounding = 0; ///< More than that of a corner's place in that view, in m.

    /// For triangles within `bounds`. The direction has length 1.
    RaySight(const Ray& ray, const Bounds& bounds);
};

/// A ray that may meet one face. `slot` is four times its group's index, plus its own.
struct Suspect {
    std::uint32_t ray, slot;
};

/// The crossings' items are groups. `vertices` has a spare one at its end. The list lasts until this thread's next
/// call.
std::span<const Suspect> sieve(std::span<const Crossing> crossings, std::span<const RaySight> sights,
                               std::span<const FaceGroup> groups, std::span<const Vec3> vertices, Simd simd);

} // namespace crumple::collision
