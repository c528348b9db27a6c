// Vectors in the ground plane, where arcade cars drive and collide.
#pragma once

#include "core/state_fields.hpp"
#include "core/vector.hpp"

namespace crumple::arcade {

struct VecXZ {
    float x = 0, z = 0;
    bool operator==(const VecXZ&) const = default;

    static Type table();
};

constexpr VecXZ xz(Vec3 v) { return {v.x, v.z}; }
constexpr Vec3 with_y(VecXZ v, float y = 0) { return {v.x, y, v.z}; }

constexpr VecXZ operator+(VecXZ a, VecXZ b) { return {a.x + b.x, a.z + b.z}; }
constexpr VecXZ operator-(VecXZ a, VecXZ b) { return {a.x - b.x, a.z - b.z}; }
constexpr VecXZ operator-(VecXZ a) { return {-a.x, -a.z}; }
constexpr VecXZ operator*(VecXZ a, float s) { return {a.x * s, a.z * s}; }
constexpr VecXZ& operator+=(VecXZ& a, VecXZ b) { return a = a + b; }

constexpr float dot(VecXZ a, VecXZ b) { return a.x * b.x + a.z * b.z; }
/// About +Y, so it is positive when `b` points to the left of `a`.
constexpr float cross(VecXZ a, VecXZ b) { return a.z * b.x - a.x * b.z; }
constexpr VecXZ left_of(VecXZ a) { return {a.z, -a.x}; }
inline float length(VecXZ a) { return std::sqrt(dot(a, a)); }

/// `a` with length 1, or `fallback` when it is too short to have a direction.
inline VecXZ normalized(VecXZ a, VecXZ fallback) {
    const float size = length(a);
    return size > 1e-12f ? VecXZ{a.x / size, a.z / size} : fallback;
}

/// From the frame of something whose +Z points along `heading`, to the world's axes.
constexpr VecXZ turned(VecXZ local, VecXZ heading) { return left_of(heading) * local.x + heading * local.z; }

} // namespace crumple::arcade
