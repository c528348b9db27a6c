// One step of a rigid body's six equations of motion, in its own frame. Stiff terms are implicit: they go into the
// matrix, so the step is stable for any coefficient.
#pragma once

#include "physics/types.hpp"

namespace crumple::vessel {

/// A velocity, or a change of one.
struct Twist {
    Vec3 linear, angular;

    static Type table();
};

/// A direction of motion, as the force and the moment of a unit force along it.
using Jacobian = Twist;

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
    Jacobian along(Vec3 direction, Vec3 at) const { return {direction, cross(at - center_, direction)}; }

    void add_mass(const MassProperties& mass);
    /// Added mass: fluid that is accelerated with the body.
    void add_mass(const Jacobian& jacobian, float mass);
    void add_mass(Vec3 mass, Vec3 inertia);
    /// An estimate from the diagonal of the mass added so far.
    float inverse_effective_mass(const Jacobian& jacobian) const;

    void add_impulse(const Twist& impulse);
    void add_force(Vec3 force, Vec3 at) { add_impulse(along(force * dt_, at)); }
    /// Linear damping, along and about each axis.
    void damp(Vec3 linear, Vec3 angular);
    /// These two give the derivative of an added force: with respect to speed, in N s/m, and to position, in N/m.
    void add_implicit_damping(const Jacobian& jacobian, float slope) { add_mass(jacobian, slope * dt_); }
    void add_implicit_spring(const Jacobian& jacobian, float stiffness);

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
