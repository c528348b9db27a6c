// A joint, as it is described and as the solver sees it.
#pragma once

#include "core/fields.hpp"
#include "dynamics/bodies.hpp"

#include <crumple/body.hpp>

namespace crumple::dynamics {

struct JointDef {
    JointKind kind = JointKind::fixed;
    std::uint32_t a = none;
    std::uint32_t b = none; ///< Or none, for the world.
    /// The joint's frame in each body's own. A fixed joint makes the two coincide. A hinge turns `a` about their Y, and
    /// a slider moves it along that.
    Pose frame_a, frame_b;
    // The rest is as in `Joint`.
    std::optional<Vec2> limits;
    float friction_torque = 0;
    std::optional<float> break_force;
    bool collide = false;
    std::optional<JointMotor> motor;
    std::optional<float> cone_limit;
    float length = 0, stiffness = 0, damping = 0;
    std::optional<float> yield_force, yield_torque, break_torque, break_distance, break_angle;

    static Type table();
};

/// The part of a joint's state that changes from step to step.
struct JointProgress {
    Pose bend;       ///< Where yielding has taken the joint, in `frame_b`. A rope's or a spring's stretch is its y.
    float force = 0; ///< N, the greatest of the last step.

    static Type table();
};

/// A joint between two of a solve's bodies, of which one at least is dynamic.
struct JointLink {
    const JointDef* def = nullptr;
    JointProgress* progress = nullptr;
    Index a = none, b = none;
    Pose on_a, on_b;   ///< The joint's frames, from each centre of mass.
    Vec3 offset;       ///< From the first centre of mass to the second, at the start of the step.
    float tension = 0; ///< N, in the last substep.
    bool is_broken = false;
    bool is_hitch = false; ///< Both bodies stand on springs.
};

} // namespace crumple::dynamics
