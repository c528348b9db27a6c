// The chassis during one step, in its own frame, and what the parts of the kernel share.
#if defined(CRUMPLE_VEHICLE_CHASSIS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_VEHICLE_CHASSIS_INL
#undef CRUMPLE_VEHICLE_CHASSIS_INL
#else
#define CRUMPLE_VEHICLE_CHASSIS_INL
#endif

#include "core/elementary-inl.hpp"
#include "models/vehicle/constants.hpp"
#include "models/vehicle/state.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE::driving {

using namespace crumple::vehicle;

/// Keeps a divisor away from zero.
inline constexpr float tiny = 1e-12f;

/// The vehicles in some lanes of a batch, for one step.
struct Cars {
    Slice at;
    const Constants& constants;
    CarState& state;
    std::span<WheelState> wheels; ///< Two for each axle, left before right.
    float dt;

    const AxleConstants& axle_of(std::size_t wheel) const { return constants.axles[wheel / 2]; }
};

constexpr bool has_any(Slice at, LaneSet lanes) { return (lanes >> at.first) % (1U << width) != 0; }

/// +1 for a wheel on the left, and -1 on the right.
constexpr float side_of(std::size_t wheel) { return wheel % 2 == 0 ? 1 : -1; }

HWY_INLINE Real within(Real x, Real limit) { return clamp(x, -limit, limit); }

/// Zero in place of a value too small to matter. What decays would otherwise reach the denormals, which are slow.
HWY_INLINE Real snapped(Real x, float least = 1e-9f) { return when(~(abs(x) < least), x); }
HWY_INLINE Real3 snapped(const Real3& v, float least = 1e-9f) {
    return {snapped(v.x, least), snapped(v.y, least), snapped(v.z, least)};
}

/// x is along the wheel and y is to its left.
struct Pair {
    Real x, y;
};

HWY_INLINE Real size_of(Real x, Real y) { return sqrt(square(x) + square(y)); }

/// A Jacobian row: a line along which an impulse acts on the chassis.
struct Line {
    Real3 direction;
    Real3 moment; ///< Of a unit push, about the centre of mass.
    Real3 turn;   ///< The change of angular velocity that a unit impulse makes.
};

struct Chassis {
    Matrix axes; ///< To the world.
    Real3 center;
    Real inverse_mass;
    Matrix inverse_inertia;
    Real3 linear, angular;

    HWY_INLINE Line line(const Real3& point, const Real3& direction) const {
        const Real3 moment = cross(point - center, direction);
        return {direction, moment, inverse_inertia.times(moment)};
    }

    HWY_INLINE Real3 velocity_at(const Real3& point) const { return linear + cross(angular, point - center); }

    HWY_INLINE Real speed_along(const Line& line) const {
        return dot(linear, line.direction) + dot(angular, line.moment);
    }

    /// The inverse effective mass along the line.
    HWY_INLINE Real mobility(const Line& line) const { return inverse_mass + dot(line.moment, line.turn); }

    HWY_INLINE void push(const Line& line, Real impulse) {
        linear += line.direction * (impulse * inverse_mass);
        angular += line.turn * impulse;
    }

    /// Both sides of an axle are summed first, so that a symmetric car stays symmetric to the bit.
    HWY_INLINE void push(const Line& left, Real left_impulse, const Line& right, Real right_impulse) {
        linear += (left.direction * left_impulse + right.direction * right_impulse) * inverse_mass;
        angular += left.turn * left_impulse + right.turn * right_impulse;
    }
};

HWY_INLINE Chassis load_chassis(Slice at, const MassConstants& mass, const ChassisExchange& exchange) {
    const Matrix axes = load_matrix(at, exchange.axes);
    return {axes,
            at(mass.center),
            at(mass.inverse_mass),
            load_matrix(at, mass.inverse_inertia),
            snapped(axes.transposed_times(at(exchange.linear_velocity))),
            snapped(axes.transposed_times(at(exchange.angular_velocity)))};
}

} // namespace crumple::HWY_NAMESPACE::driving
HWY_AFTER_NAMESPACE();

#endif
