#include "models/vessel/equations.hpp"

namespace crumple::vessel {
namespace {

std::array<double, 6> spread(const Twist& twist) {
    return {twist.linear.x, twist.linear.y, twist.linear.z, twist.angular.x, twist.angular.y, twist.angular.z};
}

} // namespace

Equations::Equations(const physics::Motion& motion, Vec3 center, float dt)
    : pose_(motion.pose), from_world_(transposed(to_matrix(motion.pose.rotation))), center_(center), dt_(dt),
      velocity_{from_world_ * motion.linear_velocity, from_world_ * motion.angular_velocity},
      through_water_(velocity_) {}

void Equations::set_water(const Twist& velocity, Vec3 at) {
    through_water_ = velocity_ - Twist{velocity.linear + cross(velocity.angular, center_ - at), velocity.angular};
}

void Equations::add_mass(const MassProperties& mass) {
    const std::array rows{mass.inertia.x, mass.inertia.y, mass.inertia.z};
    for (std::size_t i = 0; i < 3; ++i) {
        matrix_[3 + i][3] += rows[i].x;
        matrix_[3 + i][4] += rows[i].y;
        matrix_[3 + i][5] += rows[i].z;
    }
    if (mass.center == center_) {
        add_mass(splat(mass.mass), {});
        return;
    }
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        add_mass(along(axis, mass.center), mass.mass);
    }
    const Vec3 centripetal = cross(velocity_.angular, cross(velocity_.angular, mass.center - center_));
    add_force(centripetal * -mass.mass, mass.center);
}

void Equations::add_mass(const Jacobian& jacobian, float mass) {
    const Column way = spread(jacobian);
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            matrix_[row][column] += mass * way[row] * way[column];
        }
    }
}

void Equations::add_mass(Vec3 mass, Vec3 inertia) {
    const Column diagonal = spread({mass, inertia});
    for (std::size_t i = 0; i < size; ++i) {
        matrix_[i][i] += diagonal[i];
    }
}

float Equations::inverse_effective_mass(const Jacobian& jacobian) const {
    const Column way = spread(jacobian);
    double sum = 0;
    for (std::size_t i = 0; i < size; ++i) {
        sum += way[i] * way[i] / matrix_[i][i];
    }
    return static_cast<float>(sum);
}

void Equations::add_impulse(const Twist& impulse) {
    const Column added = spread(impulse);
    for (std::size_t i = 0; i < size; ++i) {
        impulse_[i] += added[i];
    }
}

void Equations::damp(Vec3 linear, Vec3 angular) {
    add_mass(linear * dt_, angular * dt_);
    add_impulse(Twist{scaled(linear, through_water_.linear), scaled(angular, through_water_.angular)} * -dt_);
}

void Equations::damp(Vec3 direction, Vec3 at, float slope) {
    add_implicit_damping(along(direction, at), slope);
    add_force(direction * (-slope * dot(direction, through_water(at))), at);
}

void Equations::damp(const Symmetric6& slopes) {
    add_implicit_damping(slopes);
    const Column velocity = spread(through_water_);
    std::size_t next = 0;
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = row; column < size; ++column) {
            const float mass = slopes[next++] * dt_;
            impulse_[row] -= mass * velocity[column];
            impulse_[column] -= column != row ? mass * velocity[row] : 0;
        }
    }
}

void Equations::add_coupling(const Twist& full_force, const Jacobian& motion) {
    // A force that doubled its own cause within one step would make the matrix singular.
    constexpr float most_feedback = 0.5f;
    Equations trial = *this;
    trial.impulse_ = spread(full_force * dt_);
    const Twist response = twist_from_world(trial.solve());
    const float feedback = dot(motion.linear, response.linear) + dot(motion.angular, response.angular);
    const Twist force = full_force * (most_feedback / std::max(feedback, most_feedback));

    const Column effect = spread(force * dt_);
    const Column cause = spread(motion);
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            matrix_[row][column] -= effect[row] * cause[column];
        }
    }
    add_impulse(force * (dt_ * speed_along(motion)));
}

void Equations::add_implicit_damping(const Symmetric6& slopes) {
    std::size_t next = 0;
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = row; column < size; ++column) {
            const float mass = slopes[next++] * dt_;
            matrix_[row][column] += mass;
            matrix_[column][row] += column != row ? mass : 0;
        }
    }
}

void Equations::add_implicit_spring(const Jacobian& jacobian, float stiffness) {
    const float mass = stiffness * dt_ * dt_;
    add_mass(jacobian, mass);
    add_impulse(jacobian * (-mass * speed_along(jacobian)));
}

// Gaussian elimination, which a positive definite matrix allows without pivoting.
Twist Equations::solve() {
    Column reciprocals{};
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        // Rounding can make a needle's smallest moment zero or negative. That axis is then skipped.
        reciprocals[pivot] = matrix_[pivot][pivot] > 0 ? 1 / matrix_[pivot][pivot] : 0;
        for (std::size_t row = pivot + 1; row < size; ++row) {
            const double share = matrix_[row][pivot] * reciprocals[pivot];
            for (std::size_t column = 0; column < size; ++column) {
                matrix_[row][column] -= share * matrix_[pivot][column];
            }
            impulse_[row] -= share * impulse_[pivot];
        }
    }
    std::array<float, size> change{};
    for (std::size_t pivot = size; pivot-- > 0;) {
        const double value = impulse_[pivot] * reciprocals[pivot];
        change[pivot] = static_cast<float>(value);
        for (std::size_t row = 0; row < pivot; ++row) {
            impulse_[row] -= matrix_[row][pivot] * value;
        }
    }
    const Mat3 to_world = transposed(from_world_);
    return {to_world * Vec3{change[0], change[1], change[2]}, to_world * Vec3{change[3], change[4], change[5]}};
}

Type Twist::table() {
    using T = Twist;
    return record<T>("", row<&T::linear>("linear"), row<&T::angular>("angular"));
}

} // namespace crumple::vessel
