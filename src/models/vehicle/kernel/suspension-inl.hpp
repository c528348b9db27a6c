// Springs, dampers, bump stops and anti-roll bars. The wheels have no mass of their own along the strut.
//
// These forces are explicit: they come from the state at the start of the step. An implicit spring would have to guess
// the loads that it cannot see, such as a trailer's, and the ride height would then depend on the tick rate.
#if defined(CRUMPLE_VEHICLE_SUSPENSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_VEHICLE_SUSPENSION_INL
#undef CRUMPLE_VEHICLE_SUSPENSION_INL
#else
#define CRUMPLE_VEHICLE_SUSPENSION_INL
#endif

#include "models/vehicle/kernel/chassis-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE::driving {

/// A wheel where it meets the ground, in the chassis frame.
struct WheelContact {
    Real3 point, normal, ground_velocity;
    Line upwards;
    Real load;
    Mask moved; ///< The ground is not where it was, or is moving.
};

/// A strut's state, before the anti-roll bar is applied.
struct Strut {
    Real compression, rate;
    Real leverage; ///< The ground's force along its normal, for each newton along the strut.
};

HWY_INLINE Strut measure_strut(const Cars& cars, const Chassis& chassis, std::size_t i, WheelContact& contact) {
    constexpr float rate_slack = 0.5f; // m/s
    const Slice at = cars.at;
    const AxleConstants& axle = cars.axle_of(i);
    WheelState& wheel = cars.wheels[i];
    const Mask found = at.flag(wheel.ground.found);
    const Real3 up{0, 1, 0};

    const Real compression = select(found, at(axle.rest) - at(wheel.ground.length), -at(axle.droop));
    const Real3 hub = at(wheel.shift) + Real3{at(axle.half_track) * side_of(i),
                                              at(axle.height) - at(axle.rest) + compression, at(axle.position)};
    contact.normal = select(found, chassis.axes.transposed_times(at(wheel.ground.normal)), up);
    contact.ground_velocity = chassis.axes.transposed_times(at(wheel.ground.velocity));
    contact.point = hub - select(at.flag(cars.constants.car.cylinder_wheels), contact.normal, up) * at(axle.radius);
    contact.upwards = chassis.line(contact.point, contact.normal);

    // The linkage carries whatever is not along the strut, so the ground pushes along its own normal and a car that
    // leans is not driven sideways by its springs. That is 1 / cos of the tilt, faded out past 60°.
    const Real upright = max(contact.normal.y, 0);
    const Real leverage = when(found, upright / max(square(upright), 0.25f));

    // A kerb's edge gives a rate that lasts for a fraction of a step, so the distance really moved bounds it.
    const Real travelled = abs(compression - at(wheel.compression));
    const Real closing = dot(contact.ground_velocity, contact.normal) - chassis.speed_along(contact.upwards);
    const Real rate = within(closing * leverage, travelled * (1 / cars.dt) + rate_slack);

    contact.moved = (travelled > 1e-5f) | (dot(contact.ground_velocity, contact.ground_velocity) > 0);
    at.set(wheel.compression, compression);
    at.set(wheel.suspension_velocity, rate);
    return {compression, rate, leverage};
}

HWY_INLINE Real strut_load(const Cars& cars, std::size_t i, const Strut& strut, const Strut& neighbour) {
    // s/m. A rubber stop gives back only some of what it takes, and less the faster it is released.
    constexpr float bump_stop_loss = 1;
    const Slice at = cars.at;
    const AxleConstants& axle = cars.axle_of(i);
    const WheelState& wheel = cars.wheels[i];

    // A step is stable while (stiffness dt² + 2 damping dt) × mobility < 4. Rates that the tick cannot follow are
    // capped.
    const Real max_damping = 1 / ((at(cars.constants.car.mass.ride_mobility) + at(wheel.ground.mobility)) * cars.dt);
    const Real max_stiffness = max_damping * (1.5f / cars.dt);
    const Real spring = min(at(axle.spring) * at(wheel.spring_scale), max_stiffness);
    const Real bar = min(at(axle.anti_roll) * at(cars.wheels[i ^ 1U].present), (max_stiffness - spring) * 0.5f);
    const Real stop = min(at(axle.bump_stop), max_stiffness - spring) * max(strut.compression - at(axle.travel), 0);
    const Real damper = select(strut.rate > 0, at(axle.bump_damper) * at(wheel.spring_scale),
                               at(axle.rebound_damper) * at(wheel.spring_scale) + stop * bump_stop_loss);

    // A wheel that hangs free rests on its own spring, so it does not twist the bar further.
    const Real twist = max(strut.compression, 0) - max(neighbour.compression, 0);
    const Real force = spring * strut.compression + bar * twist + stop + min(damper, max_damping) * strut.rate;
    return max(force, 0) * strut.leverage;
}

/// Finds the contact and the load of both wheels of an axle.
HWY_INLINE void suspend_axle(const Cars& cars, const Chassis& chassis, std::size_t left,
                             std::span<WheelContact> contacts) {
    const Strut left_strut = measure_strut(cars, chassis, left, contacts[left]);
    const Strut right_strut = measure_strut(cars, chassis, left + 1, contacts[left + 1]);
    contacts[left].load = strut_load(cars, left, left_strut, right_strut);
    contacts[left + 1].load = strut_load(cars, left + 1, right_strut, left_strut);
}

} // namespace crumple::HWY_NAMESPACE::driving
HWY_AFTER_NAMESPACE();

#endif
