// How a body moves while nothing touches it.
#pragma once

#include "physics/bodies.hpp"

namespace crumple::physics {

/// Far above anything physical. They only keep a simulation that has blown up from overflowing.
inline constexpr float greatest_speed = 1e5f; // m/s
inline constexpr float greatest_spin = 1e5f;  // rad/s

/// The angular velocity after Euler's equations have acted for `dt`. Updating one axis at a time, there and back, is
/// reversible, so a tumbling body neither gains nor loses energy; Jolt's own explicit step does one or the other.
inline Vec3 precessed(const Rigid& rigid, const BodyState& body, float dt) {
    constexpr float greatest_turn = 0.25f; // rad in one substep
    constexpr float most_substeps = 64;
    const Quat axes = body.pose.rotation * rigid.principal;
    const Vec3 before = inverse(axes) * body.angular_velocity;
    const Vec3 reach = abs(rigid.coupling);
    const float turn = length(before) * std::max({reach.x, reach.y, reach.z}) * dt;
    int substeps = 1;
    if (turn > greatest_turn) {
        const float needed = std::ceil(turn / greatest_turn);
        substeps = static_cast<int>(std::min(needed, most_substeps));
        dt /= needed;
    }
    const Vec3 k = rigid.coupling * (dt / 2);
    Vec3 w = before;
    for (int i = 0; i < substeps; ++i) {
        w.x += k.x * w.y * w.z;
        w.y += k.y * w.z * w.x;
        w.z += 2 * k.z * w.x * w.y;
        w.y += k.y * w.z * w.x;
        w.x += k.x * w.y * w.z;
    }
    if (substeps > 1) {
        // The count of substeps varies, which spoils the reversibility.
        w = w * std::sqrt(dot(scaled(rigid.moments, before), before) / dot(scaled(rigid.moments, w), w));
    }
    // Adding zero turns -0 into 0. Jolt's step may or may not, and `coast` has to match it.
    return body.angular_velocity + axes * (w - before) + Vec3{};
}

/// Whether Jolt's limits would leave a body's velocities alone, with room to spare.
inline bool is_within_limits(const BodyState& body) {
    return length_squared(body.linear_velocity) < square(greatest_speed / 2) &&
           length_squared(body.angular_velocity) < square(greatest_spin / 100);
}

/// One step of a dynamic body, with the very bits that Jolt gives when it finds no contact.
inline void coast(const Rigid& rigid, BodyState& body, Vec3 gravity, float dt) {
    body.angular_velocity = precessed(rigid, body, dt);
    body.linear_velocity += (gravity + Vec3{}) * dt;
    body.pose.position += body.linear_velocity * dt;
    const JPH::Vec3 turn = to_jolt(body.angular_velocity) * dt;
    if (const float angle = turn.Length(); angle > 1e-6f) {
        const JPH::Quat rotation = JPH::Quat::sRotation(turn / angle, angle) * to_jolt(body.pose.rotation);
        body.pose.rotation = from_jolt(rotation.Normalized());
    }
}

} // namespace crumple::physics
