// The bodies of one solve, in flat arrays. They have no positions: the solver works on how far each has moved in the
// step, so it is as exact far from the origin as near it.
#pragma once

#include "core/vector.hpp"

#include <cstdint>
#include <vector>

namespace crumple::dynamics {

/// A body's place in the arrays.
using Index = std::uint32_t;
inline constexpr Index none = 0xffffffff;

/// A velocity, or a small displacement. Each half is one 128-bit load.
struct alignas(32) Twist {
    alignas(16) Vec3 linear;
    alignas(16) Vec3 angular;
};

inline Twist operator+(const Twist& a, const Twist& b) { return {a.linear + b.linear, a.angular + b.angular}; }
inline Twist operator-(const Twist& a, const Twist& b) { return {a.linear - b.linear, a.angular - b.angular}; }
inline Twist operator*(const Twist& a, float s) { return {a.linear * s, a.angular * s}; }

inline float power(const Twist& velocity, const Twist& momentum) {
    return dot(velocity.linear, momentum.linear) + dot(velocity.angular, momentum.angular);
}

/// Inverse mass and inertia, in the world's axes. They are zero unless the body is dynamic.
struct alignas(32) Mobility {
    float inverse_mass = 0;
    Vec3 diagonal;
    Vec3 products;        ///< yz, zx and xy.
    float most_force = 0; ///< N. Its contacts start from no more, or a body caught in a press would wind up.

    Vec3 spin_from(Vec3 m) const {
        return scaled(diagonal, m) + Vec3{products.z * m.y + products.y * m.z, products.z * m.x + products.x * m.z,
                                          products.y * m.x + products.x * m.y};
    }
};

struct BodyStatus {
    bool is_jointed = false;
    bool is_anchored = false;    ///< Joints hold it to something that is not dynamic.
    bool is_constrained = false; ///< Something has acted on it. Otherwise it has moved freely.
    bool has_contacts = false;
    bool is_crushed = false; ///< It has a contact that may give way.
    bool has_moved = false;  ///< It has taken the whole step at once, and has no part in the substeps.

    /// Something other than the sweeps acts on it.
    bool is_driven() const { return is_jointed || is_crushed; }
};

struct Bodies {
    std::vector<Twist> velocities;
    /// The same without this substep's contact impulses. The difference is the next substep's warm start.
    std::vector<Twist> without_contacts;
    std::vector<Twist> gains;  ///< What gravity and other forces add to the velocity in each substep.
    std::vector<Twist> shifts; ///< Since the start of the step.
    std::vector<Mobility> mobilities;
    std::vector<Quat> rotations; ///< Kept up to date only for those with joints.
    std::vector<BodyStatus> statuses;
    std::vector<Index> islands; ///< For each, the first body of all that contacts and joints connect it to.
    std::vector<std::uint32_t> contact_counts; ///< By island.

    Index size() const { return static_cast<Index>(velocities.size()); }
    bool is_dynamic(Index body) const { return mobilities[body].inverse_mass > 0; }

    bool is_moving_scenery(Index body) const {
        return !is_dynamic(body) && power(velocities[body], velocities[body]) > 0;
    }
    std::uint32_t island_contacts(Index body) const { return contact_counts[islands[body]]; }

    /// Changes a dynamic body's velocity in a way that is not repeated as a warm start.
    void kick(Index body, const Twist& change) {
        velocities[body] = velocities[body] + change;
        without_contacts[body] = without_contacts[body] + change;
    }
};

/// `rotation` after a further turn by a rotation vector.
inline Quat turned(Quat rotation, Vec3 turn) {
    const float angle_squared = length_squared(turn);
    if (angle_squared == 0) {
        return rotation;
    }
    Quat by;
    if (angle_squared < 0.25f) {
        const float x = angle_squared / 4;
        const Vec3 axis = turn * (0.5f - x * (1.0f / 12 - x * (1.0f / 240)));
        by = {axis.x, axis.y, axis.z, 1 - x * (0.5f - x * (1.0f / 24 - x * (1.0f / 720)))};
    } else {
        const float angle = std::sqrt(angle_squared);
        by = rotation_about(turn / angle, angle);
    }
    const Quat q = by * rotation;
    const float to_unit = 1.5f - 0.5f * (q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {q.x * to_unit, q.y * to_unit, q.z * to_unit, q.w * to_unit};
}

} // namespace crumple::dynamics
