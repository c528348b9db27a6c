// How joints hold a rigid body while a structure presses on it. The body takes the blow as immovable in every way that
// they forbid, until they have passed all that they can in a step. The scene then decides whether they give.
#pragma once

#include "physics/scene.hpp"

namespace crumple::structure {

/// A rigid body's velocities, or an impulse and its moment. Both are taken at the centre of mass.
struct Twist {
    Vec3 linear, angular;
};

constexpr Twist& operator+=(Twist& a, const Twist& b) { return a = {a.linear + b.linear, a.angular + b.angular}; }
constexpr Twist operator*(const Twist& a, float s) { return {a.linear * s, a.angular * s}; }
constexpr float inner(const Twist& a, const Twist& b) { return dot(a.linear, b.linear) + dot(a.angular, b.angular); }

/// The symmetric 6 by 6 matrix that takes an impulse to a change of velocity.
struct Mobility {
    Mat3 linear = diagonal({}), coupling = diagonal({}), angular = diagonal({});

    constexpr Twist operator*(const Twist& impulse) const {
        return {linear * impulse.linear + coupling * impulse.angular,
                transposed(coupling) * impulse.linear + angular * impulse.angular};
    }
};

/// A joint to something that stays on its course.
struct Tie {
    JointKind kind = JointKind::fixed;
    Vec3 arm;   ///< From the body's centre of mass, as the step began.
    Vec3 axis;  ///< Of a hinge or a slider, or along a rope.
    Twist base; ///< The other side's velocities, at the joint.
    /// rad or m that are left to its stops, against the axis and along it.
    float below = std::numeric_limits<float>::infinity(), above = below;
    bool is_stopped = false; ///< The structures press it against one of them.
    bool locks = true;       ///< It forbids every other motion that its kind does. Otherwise it is only its stops.
};

struct Hold {
    float most_impulse = 0, most_moment = 0; ///< N s, and N m s about `pivot`. They may be infinite.
    Vec3 pivot;                              ///< From the body's centre of mass.
    std::vector<Tie> ties;                   ///< None if it is fixed outright.
    Mobility loose;                          ///< Without the joints.
    float mass = 0;
    Mat3 inertia;
    Twist start;        ///< Its velocities as the step began.
    Twist taken, borne; ///< The impulses of contacts so far, and the part of them that the joints have passed on.

    bool is_fixed() const { return ties.empty(); }
    /// Above 1 when it has borne more than it can.
    float load() const {
        return std::max(length(borne.linear) / most_impulse,
                        length(borne.angular - cross(pivot, borne.linear)) / most_moment);
    }
    /// Takes from a velocity and a mobility what the joints forbid in the next `h` seconds, for a body that has turned
    /// by `turn` in this step. Returns whether a joint has met a stop or left it.
    bool constrain(Twist& velocity, Mobility& mobility, Quat turn, float h);
};

/// A dynamic body's, in world axes.
Mobility mobility_of(const physics::Scene& scene, physics::BodyId id);

/// None if the body is loose, or if a hit at `speed` would tear it loose by its inertia alone. Springs do not count.
std::optional<Hold> find_hold(const physics::Scene& scene, physics::BodyId id, float speed, float dt);

/// Loads the joints, in the scene's coming step, with what the hold has borne.
void pass_to_joints(physics::Scene& scene, physics::BodyId id, const Hold& hold);

} // namespace crumple::structure
