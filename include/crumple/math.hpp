// Plain geometric data. SI units and radians; right-handed, with +Y up, +Z forward and +X to the left.
//
// No arithmetic is inline here: it would be compiled with the host's floating-point flags, and the linker could then
// give that copy to the simulation.
#pragma once

#include <crumple/export.hpp>

namespace crumple {

/// A vector in two dimensions.
struct Vec2 {
    float x = 0, y = 0;
    bool operator==(const Vec2&) const = default;
};

/// A vector in three dimensions.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    bool operator==(const Vec3&) const = default;
};

/// A vector in three dimensions, in double precision.
struct DVec3 {
    double x = 0, y = 0, z = 0;
    bool operator==(const DVec3&) const = default;
};

/// A vector in four dimensions.
struct Vec4 {
    float x = 0, y = 0, z = 0, w = 0;
    bool operator==(const Vec4&) const = default;
};

/// A rotation, as a unit quaternion.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    bool operator==(const Quat&) const = default;
};

/// A rigid transform: a rotation, and then a translation.
struct Pose {
    Vec3 position; ///< Translation in m.
    Quat rotation; ///< Rotation about the origin.
    bool operator==(const Pose&) const = default;
};

/// An affine map, as the images of the three axes and of the origin.
struct Affine {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin; ///< The columns of the matrix. `origin` is in m.
    bool operator==(const Affine&) const = default;
};

/// An axis-aligned box. It starts out empty, with `min` above `max`.
struct Bounds {
    Vec3 min{3e38f, 3e38f, 3e38f};    ///< Lowest corner, in m.
    Vec3 max{-3e38f, -3e38f, -3e38f}; ///< Highest corner, in m.
    bool operator==(const Bounds&) const = default;
};

/// A colour in linear RGB with alpha, as in glTF.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;
    bool operator==(const Color&) const = default;
};

/// Arithmetic for a game that has none of its own. No other name sees it until `using namespace crumple::vec`.
namespace vec {

CRUMPLE_API Vec3 operator+(Vec3 a, Vec3 b);
CRUMPLE_API Vec3 operator-(Vec3 a, Vec3 b);
CRUMPLE_API Vec3 operator-(Vec3 a);
CRUMPLE_API Vec3 operator*(Vec3 a, float scale);
CRUMPLE_API Vec3 operator/(Vec3 a, float divisor);
/// Turns a vector.
CRUMPLE_API Vec3 operator*(Quat rotation, Vec3 a);
/// The rotation `b`, and then `a`.
CRUMPLE_API Quat operator*(Quat a, Quat b);
/// Takes a point from the pose's frame to the world.
CRUMPLE_API Vec3 operator*(const Pose& pose, Vec3 point);
/// Takes `b` from the frame of `a` to the world.
CRUMPLE_API Pose operator*(const Pose& a, const Pose& b);

/// The dot product.
CRUMPLE_API float dot(Vec3 a, Vec3 b);
/// The cross product.
CRUMPLE_API Vec3 cross(Vec3 a, Vec3 b);
/// The length.
CRUMPLE_API float length(Vec3 a);
/// The same direction with length 1. Zero stays zero.
CRUMPLE_API Vec3 normalized(Vec3 a);
/// `a` at 0 and `b` at 1, along a straight line.
CRUMPLE_API Vec3 lerp(Vec3 a, Vec3 b, float t);
/// `a` at 0 and `b` at 1, turning the shorter way at an even rate.
CRUMPLE_API Quat slerp(Quat a, Quat b, float t);
/// The rotation that undoes this one.
CRUMPLE_API Quat inverse(Quat rotation);
/// The pose that undoes this one.
CRUMPLE_API Pose inverse(const Pose& pose);
/// A turn by `angle` in rad, counter-clockwise about an axis of any length.
CRUMPLE_API Quat rotation_about(Vec3 axis, float angle);
/// Turns +Z to point along `forward`, and keeps +X level.
CRUMPLE_API Quat facing(Vec3 forward);

} // namespace vec

} // namespace crumple
