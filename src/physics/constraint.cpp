#include "physics/constraint.hpp"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

namespace crumple::physics {
namespace {

// Jolt's 10 and 2 let a loaded trailer's hitch stretch.
constexpr JPH::uint velocity_iterations = 20;
constexpr JPH::uint position_iterations = 6;
constexpr float least_half_range = 1e-4f; // rad

// Jolt measures a hinge's angle of its second body against its first, so `b` comes first.
template <class Settings> Settings anchored(JointId id, const Pose& a, const Pose& b) {
    Settings settings;
    settings.mSpace = JPH::EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to_jolt(b.position);
    settings.mPoint2 = to_jolt(a.position);
    settings.mConstraintPriority = id; // Otherwise the order of solving depends on when each was added.
    settings.mNumVelocityStepsOverride = velocity_iterations;
    settings.mNumPositionStepsOverride = position_iterations;
    return settings;
}

JPH::Vec3 axis_x(Quat frame) { return to_jolt(normalized(frame * Vec3{1, 0, 0})); }
JPH::Vec3 axis_y(Quat frame) { return to_jolt(normalized(frame * Vec3{0, 1, 0})); }

JPH::FixedConstraintSettings fixed(JointId id, const Pose& a, const Pose& b) {
    auto settings = anchored<JPH::FixedConstraintSettings>(id, a, b);
    settings.mAxisX1 = axis_x(b.rotation);
    settings.mAxisY1 = axis_y(b.rotation);
    settings.mAxisX2 = axis_x(a.rotation);
    settings.mAxisY2 = axis_y(a.rotation);
    return settings;
}

JPH::HingeConstraintSettings hinge(JointId id, const Pose& a, const Pose& b, const JointDef& def) {
    auto settings = anchored<JPH::HingeConstraintSettings>(id, a, b);
    Quat zero = b.rotation;
    if (def.limits) {
        // Jolt's limits have to include zero, so the angle is measured from their middle.
        zero = zero * rotation_about({0, 1, 0}, (def.limits->x + def.limits->y) / 2);
        settings.mLimitsMax = std::clamp((def.limits->y - def.limits->x) / 2, least_half_range, pi);
        settings.mLimitsMin = -settings.mLimitsMax;
    }
    settings.mHingeAxis1 = axis_y(zero);
    settings.mNormalAxis1 = axis_x(zero);
    settings.mHingeAxis2 = axis_y(a.rotation);
    settings.mNormalAxis2 = axis_x(a.rotation);
    settings.mMaxFrictionTorque = def.friction_torque;
    return settings;
}

} // namespace

JPH::Ref<JPH::Constraint> make_constraint(const Bodies& bodies, JointId id, JPH::Body& a, JPH::Body& b) {
    const JointDef& def = bodies.joint(id);
    const auto from_center = [&](BodyId body, const Pose& frame) {
        return body == no_body ? frame : Pose{frame.position - bodies.rigid(body).center, frame.rotation};
    };
    const Pose on_a = from_center(def.a, def.frame_a);
    const Pose on_b = from_center(def.b, def.frame_b);
    switch (def.kind) {
    case JointKind::hinge: return hinge(id, on_a, on_b, def).Create(b, a);
    case JointKind::ball: return anchored<JPH::PointConstraintSettings>(id, on_a, on_b).Create(b, a);
    default: return fixed(id, on_a, on_b).Create(b, a);
    }
}

float holding_impulse(const JPH::Constraint& constraint) {
    switch (constraint.GetSubType()) {
    case JPH::EConstraintSubType::Hinge:
        return static_cast<const JPH::HingeConstraint&>(constraint).GetTotalLambdaPosition().Length();
    case JPH::EConstraintSubType::Point:
        return static_cast<const JPH::PointConstraint&>(constraint).GetTotalLambdaPosition().Length();
    default: return static_cast<const JPH::FixedConstraint&>(constraint).GetTotalLambdaPosition().Length();
    }
}

} // namespace crumple::physics
