// The three axes by number, for code that treats them alike.
#pragma once

#include <crumple/math.hpp>

#include <array>
#include <cstddef>

namespace crumple::deform {

inline constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};

/// In a hot loop this is faster than one of `axes`, which takes a vector out of its registers.
inline Vec3 unit_along(std::size_t axis) { return {axis == 0 ? 1.0f : 0, axis == 1 ? 1.0f : 0, axis == 2 ? 1.0f : 0}; }

inline std::size_t longest_axis(const Bounds& box) {
    const float x = box.max.x - box.min.x;
    const float y = box.max.y - box.min.y;
    const float z = box.max.z - box.min.z;
    if (z >= x && z >= y) {
        return 2;
    }
    return x >= y ? 0 : 1;
}

inline float longest_side(const Bounds& box) {
    return box.max.*axes[longest_axis(box)] - box.min.*axes[longest_axis(box)];
}

} // namespace crumple::deform
