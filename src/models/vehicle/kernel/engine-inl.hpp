// The engine or motor: its torque, its governor and its limiter.
#if defined(CRUMPLE_VEHICLE_ENGINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_VEHICLE_ENGINE_INL
#undef CRUMPLE_VEHICLE_ENGINE_INL
#else
#define CRUMPLE_VEHICLE_ENGINE_INL
#endif

#include "models/vehicle/kernel/chassis-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE::driving {

/// The crankshaft over one step. It ends at `driven_speed` − `mobility` × the clutch's impulse.
struct Crankshaft {
    Real driven_speed;
    Real coasting_speed; ///< The same with the fuel cut: the most that traction control or the limiter can do.
    Real mobility;
    Real regeneration; ///< N m s/rad.
};

HWY_INLINE Real full_torque(const Cars& cars, Real speed) {
    const CarConstants& car = cars.constants.car;
    Real torque = cars.at(car.engine.base_torque);
    for (const TorqueSegment& segment : std::span(car.torque_curve).first(cars.constants.torque_segments)) {
        torque += cars.at(segment.slope) * clamp(speed - cars.at(segment.start), 0, cars.at(segment.length));
    }
    return max(torque, 0);
}

/// `spare_grip` is the torque that the driven tyres could still take, which bounds regeneration.
HWY_INLINE Crankshaft run_engine(const Cars& cars, Real throttle, Real spare_grip) {
    constexpr float limiter_cut = 0.999f;      // of the red line
    constexpr float limiter_release = 0.975f;  // of the red line
    constexpr float governor_time = 0.1f;      // s
    constexpr float regeneration_fade = 0.02f; // of the red line

    const auto& [at, constants, state, wheels, dt] = cars;
    const EngineConstants& engine = constants.car.engine;
    const Real speed = at(state.engine_speed);
    const Real redline = at(engine.redline);
    const Real inertia = at(engine.inertia);

    const Mask limited = speed >= redline * select(at.flag(state.rev_limiter), limiter_release, limiter_cut);
    at.set(state.rev_limiter, limited);
    const Mask runs = at(state.power_scale) > 0;
    const Real opening = when(runs & ~limited, throttle);
    const Real available = full_torque(cars, speed) * at(engine.efficiency);

    // Braking torques enter as drag on the step's final speed, so they can stop the shaft but never reverse it.
    const Real braking = min((1 - throttle) * min(at(engine.regeneration), available), 0.5f * spare_grip);
    const Real regeneration = braking / max(abs(speed), redline * regeneration_fade);
    const Real drag = (1 - opening) * at(engine.drag) + regeneration;
    const Real to_hold_idle = inertia * (at(engine.idle) - speed) * (1 / governor_time) + drag * speed;
    const Real governor = when(runs & ~at.flag(engine.electric), clamp(to_hold_idle, 0, available));
    const Real torque = max(opening * available * at(state.power_scale), governor);

    const Real mobility = 1 / (inertia + drag * dt);
    return {(inertia * speed + torque * dt) * mobility, (inertia * speed + governor * dt) * mobility, mobility,
            regeneration};
}

/// Ends the step, with the fuel cut as far as it takes to stay at or below `ceiling`.
HWY_INLINE void finish_engine(const Cars& cars, const Crankshaft& crank, Real clutch_impulse, Real ceiling) {
    const auto& [at, constants, state, wheels, dt] = cars;
    const EngineConstants& engine = constants.car.engine;
    const Real slowing = crank.mobility * clutch_impulse;
    const Real speed = clamp(ceiling, crank.coasting_speed - slowing, crank.driven_speed - slowing);

    const Real net_torque = (at(engine.inertia) * (speed - at(state.engine_speed)) + clutch_impulse) * (1 / dt);
    const Real torque = select(net_torque > 0, net_torque / at(engine.efficiency), net_torque);
    const Real recovered = crank.regeneration * square(speed) * at(engine.efficiency);
    at.set(state.engine_energy, at(state.engine_energy) + (max(torque, 0) * max(speed, 0) - recovered) * dt);
    at.set(state.engine_torque, torque);
    at.set(state.engine_speed, snapped(speed));
    at.set(state.clutch_torque, snapped(clutch_impulse * (1 / dt)));
}

} // namespace crumple::HWY_NAMESPACE::driving
HWY_AFTER_NAMESPACE();

#endif
