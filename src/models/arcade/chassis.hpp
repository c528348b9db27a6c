// An arcade car as rigid bodies meet it: with its real shape and mass, where other cars see only its footprint.
#pragma once

#include "models/arcade/ground_following.hpp"
#include "models/arcade/traffic.hpp"
#include "physics/compiled_body.hpp"

namespace crumple::arcade {

/// Places are measured from `origin`, where the car is as the step begins.
struct Chassis {
    Chassis(const Traffic& traffic, std::size_t slot)
        : id(traffic.arrays().ids[slot]), car(traffic.cars()[slot]), handling(traffic.arrays().handlings[slot]),
          contact(traffic.arrays().contact_shapes[slot]), collider(*traffic.arrays().colliders[slot]),
          origin(with_y(car.position, car.height)), rotation(motion_of(car).pose.rotation) {}

    Id id;
    const Car& car;
    const Handling& handling;
    const ContactShape& contact;
    const physics::CompiledBody& collider;
    Vec3 origin;
    Quat rotation;

    /// It drives over debris, which begins inside the car that has lost it.
    physics::Filter filter() const {
        return {1U << collider.rigid.layer, collider.rigid.collides_with & ~(1U << debris_layer)};
    }

    /// The frame of its collider, after a move.
    Affine place(Vec3 moved = {}) const { return to_affine({moved + rotation * collider.rigid.center, rotation}); }

    /// In the world.
    Bounds bounds() const { return place(origin) * collider.rigid.box; }

    /// The highest step that it mounts.
    float step_height() const { return std::min(max_step_height, handling.roof_height / 2); }

    /// How far a point is above the plane of its wheels.
    float height_of(Vec3 point) const { return point.y + handling.ride_height - dot(car.tilt, xz(point)); }

    /// A move is tested in strides shorter than a step is high, so that the way out of a wall is never over its top.
    int strides_in(float distance) const {
        constexpr float most = 256;
        return 1 + static_cast<int>(std::min(most, distance / std::max(step_height() / 2, 0.01f)));
    }
};

/// Where a contact is highest.
inline Vec3 top_of(const collision::Manifold& manifold) {
    const auto height = [](const collision::ManifoldPoint& point) { return point.position.y; };
    return std::ranges::max(std::span(manifold.points).first(manifold.count), {}, height).position;
}

/// `manifold` is from the car towards `body`, and the changes are those of their velocities.
inline Bump bump_of(const Chassis& chassis, Id body, const collision::Manifold& manifold, float closing,
                    std::array<VecXZ, 2> changes) {
    Bounds patch;
    for (const collision::ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
        patch = merged(patch, point.position);
    }
    const Vec3 point = chassis.origin + center(patch);
    const Overlap overlap{normalized(xz(manifold.normal), {1, 0}), std::max(-manifold.separation, 0.0f), xz(point)};
    Bump bump{{chassis.id, body}, {}, overlap, point.y, closing, changes};
    if (body < chassis.id) {
        std::swap(bump.ids[0], bump.ids[1]);
        std::swap(bump.change[0], bump.change[1]);
        bump.overlap.normal = -overlap.normal;
    }
    return bump;
}

} // namespace crumple::arcade
