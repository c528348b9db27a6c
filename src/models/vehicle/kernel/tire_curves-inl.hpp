// The force that a tyre makes at a given slip, once it has built up.
#if defined(CRUMPLE_VEHICLE_TIRE_CURVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_VEHICLE_TIRE_CURVES_INL
#undef CRUMPLE_VEHICLE_TIRE_CURVES_INL
#else
#define CRUMPLE_VEHICLE_TIRE_CURVES_INL
#endif

#include "models/vehicle/kernel/chassis-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE::driving {

/// x is along the wheel and y is to its left.
struct Pair {
    Real x, y;
};

HWY_INLINE Real size_of(Real x, Real y) { return sqrt(square(x) + square(y)); }

/// A tyre near its present slip, in a form that the solver can use: the force is `stiffness` × slip, up to an ellipse
/// of radii `limit`. The stiffness is the curve's secant, so a steady force lies exactly on the curve. Past the peak
/// the limit falls instead, which is why a wheel that is released finds its grip again within a step.
struct Grip {
    Pair stiffness, limit;
    Pair offset; ///< N, at no slip.
    Real trail;  ///< m: how far behind the centre the side force acts.
    Real moment; ///< N m about the normal, besides that.
};

HWY_INLINE Real pacejka(Slice at, const CurveConstants& curve, Real slip) {
    Real x = at(curve.b) * slip;
    if (any(at(curve.e) != 0)) {
        x -= at(curve.e) * (x - atan(x));
    }
    return sin(at(curve.c) * atan(x));
}

HWY_INLINE Real extremum_and_asymptote(Slice at, const CurveConstants& curve, Real slip) {
    const Real extremum = at(curve.extremum_slip);
    const Real rise = min(slip / extremum, 1);
    const Real fall = saturate((slip - extremum) / (at(curve.asymptote_slip) - extremum));
    return rise * (2 - rise) * mix(1, at(curve.asymptote), square(fall) * (3 - 2 * fall));
}

/// The force at a slip ratio or slip angle above zero, as a share of the curve's height.
HWY_INLINE Real curve_shape(Slice at, const TireConstants& tire, const CurveConstants& curve, Real slip) {
    const Real shape = max(pacejka(at, curve, slip), 0);
    const Mask by_points = at.flag(tire.uses_grip_curve);
    return any(by_points) ? select(by_points, extremum_and_asymptote(at, curve, slip), shape) : shape;
}

/// Both directions share one slip, `combined`, which is 1 at the peak. That makes the friction ellipse.
HWY_INLINE Grip curve_grip(Slice at, const TireConstants& tire, Real combined, Real load, const Pair& friction) {
    const Real excess_load = load / at(tire.nominal_load) - 1;
    const Real effective_load = load * max(1 - at(tire.load_sensitivity) * excess_load, 0.5f);
    const Pair height{friction.x * effective_load * at(tire.longitudinal.peak),
                      friction.y * effective_load * at(tire.lateral.peak)};
    const Pair peak_slip{at(tire.longitudinal.peak_slip), at(tire.lateral.peak_slip)};

    const Real slip = max(combined, 1e-3f);
    const Pair force{height.x * curve_shape(at, tire, tire.longitudinal, slip * peak_slip.x),
                     height.y * curve_shape(at, tire, tire.lateral, atan(slip * peak_slip.y))};
    const Real gripping = min(slip, 1);
    const Mask sliding = slip > 1;
    return {{force.x / (gripping * peak_slip.x), force.y / (gripping * peak_slip.y)},
            {select(sliding, force.x, height.x), select(sliding, force.y, height.y)},
            {0, 0},
            at(tire.pneumatic_trail) * (1 - gripping),
            0};
}

} // namespace crumple::HWY_NAMESPACE::driving
HWY_AFTER_NAMESPACE();

#endif
