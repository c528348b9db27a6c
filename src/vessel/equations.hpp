// One step of a rigid body's six equations of motion, in its own frame. Whatever is stiff goes into their matrix, so no
// coefficient is too large for the step.
#pragma once

#include "physics/types.hpp"

namespace crumple::vessel {

/// A velocity, or a change of one.
struct Twist {
    Vec3 linear, angular;

    static Type table();
};

/// A way in which the body can move, as the force and the moment of a unit push along it.
using Freedom = Twist;

class Equations {
public:
    /// `motion` gives the velocity of the point `center`, and so will the solution.
    Equations(const physics::Motion& motion, Vec3 center, float dt);

    const Pose& pose() const { return pose_; }
    float dt() const { return dt_; }
    Vec3 center() const { return center_; }
    const Twist& velocity() const { return velocity_; }
    Vec3 velocity_at(Vec3 at) const { return velocity_.linear + cross(velocity_.angular, at - center_); }
    Vec3 from_world(Vec3 direction) const { return from_world_ * direction; }
    Vec3 up() const { return from_world_.y; }
    Freedom along(Vec3 direction, Vec3 at) const { return {direction, cross(at - center_, direction)}; }

    void add_mass(const MassProperties& mass);
    /// Fluid that has to be accelerated too.
    void add_mass(const Freedom& freedom, float mass);
    void add_mass(Vec3 mass, Vec3 inertia);
    /// About the inverse of the mass so far.
    float mobility(const Freedom& freedom) const;

    void add_impulse(const Twist& impulse);
    void push(Vec3 force, Vec3 at) { add_impulse(along(force * dt_, at)); }
    /// Against the velocity and the spin, in proportion to them.
    void damp(Vec3 linear, Vec3 angular);
    /// These two say how fast a force that was pushed falls off with speed and with travel.
    void anticipate_damping(const Freedom& freedom, float slope) { add_mass(freedom, slope * dt_); }
    void anticipate_spring(const Freedom& freedom, float stiffness);

    /// The change of velocity, in the world's axes.
    Twist solve();

private:
    static constexpr std::size_t size = 6;
    using Column = std::array<double, size>;

    Pose pose_;
    Mat3 from_world_;
    Vec3 center_;
    float dt_;
    Twist velocity_;
    std::array<Column, size> matrix_{};
    Column impulse_{};
};

} // namespace crumple::vessel
