// The springs on a rigid body that a structure pushes. A spring swings a light body to and fro within one step, so the
// two have to act in the same substeps.
#pragma once

#include "models/structure/hold.hpp"

namespace crumple::structure {

/// A spring to something that stays on its course.
struct Spring {
    physics::JointId joint = 0;
    physics::BodyId base = physics::no_body;
    Vec3 arm;           ///< From the body's centre of mass to its end, as the step began.
    Vec3 base_point;    ///< The other end, in the world as the step began.
    Vec3 gap;           ///< From the other end to the body's.
    Vec3 base_velocity; ///< Of the other end.
    float length = 0, stiffness = 0, damping = 0;
    float most_force = 0;     ///< N, at which it yields or breaks.
    float greatest_force = 0; ///< N, so far.
    Vec3 impulse;             ///< On the body, so far.

    /// Its impulse in the next `h` seconds, by backward Euler, for a body that has turned by `turn` in this step.
    Vec3 pull(const Twist& velocity, const Mobility& mobility, Quat turn, float h);
    void follow(const Twist& velocity, Quat turn, float h);
};

/// It leaves out those whose other end is on a body too light to stay on its course.
std::vector<Spring> find_springs(const physics::Scene& scene, physics::BodyId id, float dt);

/// Keeps the spring from acting a second time in the scene's coming step.
void pass_to_scene(physics::Scene& scene, physics::BodyId id, const Spring& spring);

} // namespace crumple::structure
