// Vectors in the level plane, where arcade cars drive and bump.
#pragma once

#include "core/state_fields.hpp"
#include "core/vector.hpp"

namespace crumple::arcade {

struct Flat {
    float x = 0, z = 0;
    bool operator==(const Flat&) const = default;

    static Type table();
};

constexpr Flat flat(Vec3 v) { return {v.x, v.z}; }
constexpr Vec3 raised(Flat v, float y = 0) { return {v.x, y, v.z}; }

constexpr Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.z + b.z}; }
constexpr Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.z - b.z}; }
constexpr Flat operator-(Flat a) { return {-a.x, -a.z}; }
constexpr Flat operator*(Flat a, float s) { return {a.x * s, a.z * s}; }
constexpr Flat& operator+=(Flat& a, Flat b) { return a = a + b; }

constexpr float dot(Flat a, Flat b) { return a.x * b.x + a.z * b.z; }
/// About +Y, so it is positive when `b` points to the left of `a`.
constexpr float cross(Flat a, Flat b) { return a.z * b.x - a.x * b.z; }
constexpr Flat left_of(Flat a) { return {a.z, -a.x}; }
inline float length(Flat a) { return std::sqrt(dot(a, a)); }

/// `a` with length 1, or `fallback` when it is too short to have a direction.
inline Flat normalized(Flat a, Flat fallback) {
    const float size = length(a);
    return size > 1e-12f ? Flat{a.x / size, a.z / size} : fallback;
}

/// From the frame of something whose +Z points along `heading`, to the world's axes.
constexpr Flat turned(Flat local, Flat heading) { return left_of(heading) * local.x + heading * local.z; }

} // namespace crumple::arcade
