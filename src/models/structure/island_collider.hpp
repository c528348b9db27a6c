// One body of an island: a structure, or a rigid body that it may hit. Positions are relative to the island's origin.
#pragma once

#include "models/structure/narrow_phase.hpp"
#include "models/structure/node_body.hpp"
#include "models/structure/springs.hpp"

namespace crumple::structure {

/// A copy of a rigid body that is integrated during the substeps.
struct RigidProxy {
    BodyKind kind = BodyKind::fixed;
    Pose start; ///< Of the body's own frame, when the step began.
    Vec3 start_center;
    Vec3 center;
    Quat turn; ///< Since the step began.
    Twist velocity;
    Mobility mobility; ///< As its hold leaves it.
    std::optional<Hold> hold;
    std::vector<Spring> springs;
    bool is_free = false; ///< It is dynamic, and has no hold or has overloaded it.

    // As the step began.
    std::vector<Face> faces;
    std::vector<Point> probes;  ///< Along its ridges, tested against the skins of structures.
    std::vector<Point> corners; ///< Of a dynamic body, tested against fixed bodies.

    Vec3 velocity_at(Vec3 arm) const { return velocity.linear + cross(velocity.angular, arm); }
    /// Whether a push can move it.
    bool gives() const { return is_free || (hold && !hold->is_fixed()); }
    /// Gravity and its springs, for the next `h` seconds.
    void add_forces(Vec3 gravity, float h);
    void apply_impulse(Vec3 impulse, Vec3 arm);
    /// Returns whether its mobility has changed much, as it does when it meets a stop or tears loose.
    bool advance(float h);
    /// From where it was when the step began to where it is.
    Pose movement() const { return {center - turn * start_center, turn}; }
    /// Takes an island point to the body's own frame.
    Vec3 to_own_frame(Vec3 point) const { return inverse(start) * (start_center + inverse(turn) * (point - center)); }
};

struct IslandCollider {
    physics::BodyId id = physics::no_body;
    float friction = 0;
    NodeBody* body = nullptr; ///< Null if it is rigid.
    Vec3 offset;              ///< Of the structure's origin.
    RigidProxy rigid;
    Bounds reach; ///< The swept AABB of this step, in the world.

    // As of the last `update_surface`.
    Column3 places, velocities; ///< Of a structure's markers.
    Affine to_frame;            ///< From the island to axes that follow the body.
    Bounds bounds;              ///< In those.
    Vec3 middle;                ///< Of a structure's markers.
    Vec3 mean_velocity;
    float velocity_spread = 0; ///< m/s, bounds each point's speed relative to `mean_velocity`.

    Vec3 impulse;         ///< From all contacts, in this substep.
    bool touched = false; ///< By a structure, in this step.

    bool is_dynamic() const { return body != nullptr || rigid.kind == BodyKind::dynamic; }
    void update_surface(const SurfaceKernels& kernels);
};

/// Collects the parts of two colliders' surfaces that are within `range` of each other. `b` is rigid if `a` is.
void find_patches(const IslandCollider& a, const IslandCollider& b, const SearchRange& range,
                  const SurfaceKernels& kernels, Patch& of_a, Patch& of_b);

} // namespace crumple::structure
