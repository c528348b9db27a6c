// Arithmetic on the types of crumple/math.hpp. It uses only operations that IEEE 754 rounds exactly.
#pragma once

#include "core/elementary.hpp"
#include "platform/compiler.hpp"

#include <crumple/math.hpp>

#include <algorithm>
#include <cmath>

namespace crumple {

inline constexpr float standard_gravity = 9.80665f; // m/s²

constexpr float square(float x) { return x * x; }
constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float degrees(float radians) { return radians * (180 / pi); }
constexpr float mix(float a, float b, float t) { return a + (b - a) * t; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec3 operator*(float s, Vec3 a) { return a * s; }
constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

constexpr Vec3 splat(float s) { return {s, s, s}; }
constexpr Vec3 scaled(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
constexpr Vec3 min(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
constexpr Vec3 max(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
constexpr Vec3 clamp(Vec3 a, Vec3 low, Vec3 high) { return min(max(a, low), high); }
constexpr Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline Vec3 abs(Vec3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline bool is_finite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

/// `a` with length 1, or `fallback` when it is too short to have a direction.
inline Vec3 normalized(Vec3 a, Vec3 fallback = {0, 1, 0}) {
    const float size = length(a);
    return size > 1e-18f ? a / size : fallback;
}

/// Some unit vector at right angles to `a`.
inline Vec3 perpendicular(Vec3 a) {
    return normalized(std::abs(a.x) > std::abs(a.y) ? Vec3{a.z, 0, -a.x} : Vec3{0, a.z, -a.y});
}

// Rotations

/// `b`, then `a`.
constexpr Quat operator*(Quat a, Quat b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// Inlined by force: as a call, its result comes back through memory in pieces that the caller has to wait for.
CRUMPLE_ALWAYS_INLINE constexpr Vec3 operator*(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twist = 2 * cross(axis, v);
    return v + q.w * twist + cross(axis, twist);
}

constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
Quat normalized(Quat q);
Quat rotation_about(Vec3 unit_axis, float angle);

constexpr Vec3 operator*(const Pose& pose, Vec3 point) { return pose.position + pose.rotation * point; }
constexpr Pose operator*(const Pose& a, const Pose& b) { return {a * b.position, a.rotation * b.rotation}; }
constexpr Pose inverse(const Pose& pose) { return {inverse(pose.rotation) * -pose.position, inverse(pose.rotation)}; }

// Matrices

/// By columns.
struct Mat3 {
    Vec3 x, y, z;
    bool operator==(const Mat3&) const = default;
};

constexpr Mat3 diagonal(Vec3 d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
constexpr Vec3 operator*(const Mat3& m, Vec3 v) { return m.x * v.x + m.y * v.y + m.z * v.z; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
constexpr Mat3 operator*(const Mat3& m, float s) { return {m.x * s, m.y * s, m.z * s}; }
constexpr Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Mat3 transposed(const Mat3& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
constexpr float determinant(const Mat3& m) { return dot(m.x, cross(m.y, m.z)); }

/// The inverse transpose times the determinant: what carries the cross product of two edges.
constexpr Mat3 cofactors(const Mat3& m) { return {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)}; }
constexpr Mat3 inverse(const Mat3& m) { return transposed(cofactors(m)) * (1 / determinant(m)); }

constexpr Mat3 to_matrix(Quat q) {
    return {{1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w), 2 * (q.x * q.z - q.y * q.w)},
            {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.x * q.w)},
            {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w), 1 - 2 * (q.x * q.x + q.y * q.y)}};
}

constexpr Mat3 linear_part(const Affine& a) { return {a.x, a.y, a.z}; }
constexpr Vec3 operator*(const Affine& a, Vec3 point) { return linear_part(a) * point + a.origin; }

constexpr Affine operator*(const Affine& a, const Affine& b) {
    const Mat3 m = linear_part(a) * linear_part(b);
    return {m.x, m.y, m.z, a * b.origin};
}

constexpr Affine inverse(const Affine& a) {
    const Mat3 m = inverse(linear_part(a));
    return {m.x, m.y, m.z, m * -a.origin};
}

/// Scales, then rotates, then moves.
constexpr Affine to_affine(const Pose& pose, Vec3 scale = {1, 1, 1}) {
    const Mat3 m = to_matrix(pose.rotation);
    return {m.x * scale.x, m.y * scale.y, m.z * scale.z, pose.position};
}

// Boxes

constexpr bool is_empty(const Bounds& b) { return b.min.x > b.max.x; }
constexpr Vec3 center(const Bounds& b) { return (b.min + b.max) * 0.5f; }
constexpr Vec3 half_extents(const Bounds& b) { return (b.max - b.min) * 0.5f; }
constexpr Bounds box_around(Vec3 middle, Vec3 half) { return {middle - half, middle + half}; }
constexpr Bounds merged(const Bounds& b, Vec3 point) { return {min(b.min, point), max(b.max, point)}; }
constexpr Bounds merged(const Bounds& a, const Bounds& b) { return {min(a.min, b.min), max(a.max, b.max)}; }
constexpr Bounds grown(const Bounds& b, float margin) { return {b.min - splat(margin), b.max + splat(margin)}; }
constexpr Bounds swept(const Bounds& b, Vec3 travel) { return {b.min + min(travel, {}), b.max + max(travel, {})}; }

constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.z <= b.max.z && b.min.z <= a.max.z && a.min.y <= b.max.y &&
           b.min.y <= a.max.y;
}

constexpr bool contains(const Bounds& outer, const Bounds& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

inline float distance(const Bounds& b, Vec3 point) { return length(point - clamp(point, b.min, b.max)); }

/// A box around the image of a box that is not empty.
inline Bounds operator*(const Affine& a, const Bounds& b) {
    return box_around(a * center(b), Mat3{abs(a.x), abs(a.y), abs(a.z)} * half_extents(b));
}

} // namespace crumple
