#include "core/mass.hpp"

namespace crumple {
namespace {

// The parallel axis theorem.
Mat3 inertia_about(const MassProperties& body, Vec3 point) {
    const Vec3 r = body.center - point;
    const Mat3 outer{r * r.x, r * r.y, r * r.z};
    return body.inertia + (diagonal(splat(dot(r, r))) + outer * -1) * body.mass;
}

} // namespace

MassProperties solid_box(float mass, Vec3 half_extents) {
    const Vec3 s = scaled(half_extents, half_extents);
    return {mass, {}, diagonal(Vec3{s.y + s.z, s.x + s.z, s.x + s.y} * (mass / 3))};
}

MassProperties placed(const MassProperties& body, const Pose& pose) {
    const Mat3 rotation = to_matrix(pose.rotation);
    return {body.mass, pose * body.center, rotation * body.inertia * transposed(rotation)};
}

MassProperties with_mass(const MassProperties& body, float mass) {
    return {mass, body.center, body.inertia * (mass / body.mass)};
}

MassProperties combined(const MassProperties& a, const MassProperties& b) {
    const float mass = a.mass + b.mass;
    const Vec3 center = mix(a.center, b.center, b.mass / mass);
    return {mass, center, inertia_about(a, center) + inertia_about(b, center)};
}

} // namespace crumple
