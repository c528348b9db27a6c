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

constexpr Twist operator+(const Twist& a, const Twist& b) { return {a.linear + b.linear, a.angular + b.angular}; }
constexpr Twist operator-(const Twist& a, const Twist& b) { return {a.linear - b.linear, a.angular - b.angular}; }
constexpr Twist operator*(const Twist& a, float s) { return {a.linear * s, a.angular * s}; }

/// Whether a step's change of velocity is too great for a body to sleep. One in water can swing so slowly that it
/// seems at rest as it turns. `gyration` has the squares of its radii of gyration.
inline bool is_accelerating(const Twist& change, Vec3 gyration, float dt) {
    constexpr float least = 2e-3f; // m/s²
    return std::max(length_squared(change.linear), length_squared(change.angular) * gyration.y) > square(least * dt);
}

/// A direction of motion, as the force and the moment of a unit force along it.
using Jacobian = Twist;

/// The upper triangle of a symmetric matrix over the six motions, row by row.
using Symmetric6 = std::array<float, 21>;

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
    Twist twist_from_world(const Twist& twist) const { return {from_world(twist.linear), from_world(twist.angular)}; }
    Vec3 up() const { return from_world_.y; }
    Jacobian along(Vec3 direction, Vec3 at) const { return {direction, cross(at - center_, direction)}; }

    /// Gives the water's velocity at a point. Damping and springs act against it.
    void set_water(const Twist& velocity, Vec3 at);
    const Twist& through_water() const { return through_water_; }
    Vec3 through_water(Vec3 at) const { return through_water_.linear + cross(through_water_.angular, at - center_); }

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
    /// Linear damping along one direction at a point.
    void damp(Vec3 direction, Vec3 at, float slope);
    void damp(const Symmetric6& slopes);
    /// Adds a force times the speed along `motion`, as that will be after the step. It is less if that would run away.
    void add_coupling(const Twist& full_force, const Jacobian& motion);
    /// These give the derivative of an added force: with respect to speed, in N s/m, and to position, in N/m.
    void add_implicit_damping(const Jacobian& jacobian, float slope) { add_mass(jacobian, slope * dt_); }
    void add_implicit_damping(const Symmetric6& slopes);
    void add_implicit_spring(const Jacobian& jacobian, float stiffness);

    /// The change of velocity, in the world's axes.
    Twist solve();

private:
    static constexpr std::size_t size = 6;
    using Column = std::array<double, size>;

    float speed_along(const Jacobian& way) const {
        return dot(way.linear, through_water_.linear) + dot(way.angular, through_water_.angular);
    }

    Pose pose_;
    Mat3 from_world_;
    Vec3 center_;
    float dt_;
    Twist velocity_, through_water_;
    std::array<Column, size> matrix_{};
    Column impulse_{};
};

} // namespace crumple::vessel
