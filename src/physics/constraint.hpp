// Joints as Jolt's constraints.
#pragma once

#include "physics/bodies.hpp"

#include <Jolt/Physics/Constraints/Constraint.h>

namespace JPH {
class Body;
} // namespace JPH

namespace crumple::physics {

/// It depends on the definitions alone, not on where the bodies are, so it can be made again at any time.
JPH::Ref<JPH::Constraint> make_constraint(const Bodies& bodies, JointId id, JPH::Body& a, JPH::Body& b);

/// N s, that held the two anchors together in the last step.
float holding_impulse(const JPH::Constraint& constraint);

} // namespace crumple::physics
