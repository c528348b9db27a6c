// The arithmetic that crumple/math.hpp offers to games.
#include "core/vector.hpp"
#include "platform/float_mode.hpp"

namespace crumple::vec {

Vec3 operator+(Vec3 a, Vec3 b) { return crumple::operator+(a, b); }
Vec3 operator-(Vec3 a, Vec3 b) { return crumple::operator-(a, b); }
Vec3 operator-(Vec3 a) { return crumple::operator-(a); }
Vec3 operator*(Vec3 a, float scale) { return crumple::operator*(a, scale); }
Vec3 operator/(Vec3 a, float divisor) { return crumple::operator/(a, divisor); }
Vec3 operator*(Quat rotation, Vec3 a) { return crumple::operator*(rotation, a); }
Quat operator*(Quat a, Quat b) { return crumple::operator*(a, b); }
Vec3 operator*(const Pose& pose, Vec3 point) { return crumple::operator*(pose, point); }
Pose operator*(const Pose& a, const Pose& b) { return crumple::operator*(a, b); }

float dot(Vec3 a, Vec3 b) { return crumple::dot(a, b); }
Vec3 cross(Vec3 a, Vec3 b) { return crumple::cross(a, b); }
float length(Vec3 a) { return crumple::length(a); }
Vec3 normalized(Vec3 a) { return crumple::normalized(a, {}); }
Vec3 lerp(Vec3 a, Vec3 b, float t) { return mix(a, b, t); }
Quat inverse(Quat rotation) { return crumple::inverse(rotation); }
Pose inverse(const Pose& pose) { return crumple::inverse(pose); }

Quat rotation_about(Vec3 axis, float angle) {
    const FloatMode mode;
    return crumple::rotation_about(crumple::normalized(axis), angle);
}

Quat slerp(Quat a, Quat b, float t) {
    const FloatMode mode;
    const Quat turn = crumple::operator*(b, crumple::inverse(a));
    const Vec3 axis{turn.x, turn.y, turn.z};
    const float angle = std::copysign(2 * math::atan2(crumple::length(axis), std::abs(turn.w)), turn.w);
    return crumple::operator*(vec::rotation_about(axis, t * angle), a);
}

Quat facing(Vec3 forward) {
    const FloatMode mode;
    const float pitch = math::atan2(-forward.y, crumple::length({forward.x, 0, forward.z}));
    return crumple::operator*(crumple::rotation_about({0, 1, 0}, math::atan2(forward.x, forward.z)),
                              crumple::rotation_about({1, 0, 0}, pitch));
}

} // namespace crumple::vec
