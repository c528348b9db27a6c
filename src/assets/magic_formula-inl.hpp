// The steady-state Magic Formula, without turn slip, in ISO-W axes: x forward, y to the left, z up. Symbols follow
// Pacejka's "Tire and Vehicle Dynamics", section 4.3.2.
#if defined(CRUMPLE_ASSETS_MAGIC_FORMULA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_ASSETS_MAGIC_FORMULA_INL
#undef CRUMPLE_ASSETS_MAGIC_FORMULA_INL
#else
#define CRUMPLE_ASSETS_MAGIC_FORMULA_INL
#endif

#include "assets/magic_formula.hpp"
#include "core/elementary-inl.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

/// For a tyre on the other side than it was measured on, negate `tan_alpha` and `gamma`, and then `fy` and `mz`.
struct TireContact {
    Real fz;        ///< N.
    Real kappa;     ///< (rolling speed − vx) / |vx|.
    Real tan_alpha; ///< vy / |vx|.
    Real gamma;     ///< rad.
    Real direction; ///< 1 going forward and −1 going backward. It scales the aligning moment, so it may fade.
    Real pressure;  ///< Pa.
    Real friction;  ///< The road's grip, relative to that of the surface that the tyre was measured on.
};

struct TireResponse {
    Real fx, fy, mz;
    Real peak_x, peak_y;           ///< Dx and Dy, N. Never negative.
    Real stiffness_x, stiffness_y; ///< Kx = ∂Fx/∂κ and Ky = ∂Fy/∂tan α at no slip, N. In these axes Ky is negative.
};

namespace pacejka {

using Tire = MagicFormulaOf<Real>;

/// The contact, with what the equations derive from it.
struct State : TireContact {
    Real sin_gamma;
    Real dfz, dpi; ///< How far load and pressure are from nominal, as fractions of it.
};

/// A force against one kind of slip alone: D sin(C atan(B x − E (B x − atan B x))) + Sv, where x = slip + Sh.
struct Curve {
    Real b, c, d;
    Real stiffness; ///< B C D.
    Real sh, sv;
    Real force;
};

/// For a divisor that vanishes with the load.
HWY_INLINE Real nonzero(Real x) { return x + copy_sign(1e-6f, x); }

HWY_INLINE Real signed_like(Real x, Real value) { return select(x < 0, -value, value); }
HWY_INLINE Real cos_atan(Real x) { return 1 / sqrt(1 + square(x)); }

/// The angle of which the formula takes the sine or the cosine.
inline Real magic_angle(Real b, Real c, Real e, Real x) {
    const Real bx = clamp(b * x, -1e6f, 1e6f);
    return c * atan(bx - min(e, 1) * (bx - atan(bx)));
}

/// What is left of one force when the tyre also slips the other way.
HWY_INLINE Real weighting(Real b, Real c, Real e, Real slip, Real shift) {
    return cos(magic_angle(b, c, e, slip + shift)) / nonzero(cos(magic_angle(b, c, e, shift)));
}

HWY_INLINE State state_of(const Tire& t, TireContact contact) {
    // Far outside anything measured. These only keep the arithmetic finite.
    constexpr float max_slip = 1e4f;
    constexpr float max_overload = 50;
    const Real nominal_load = max(t.nominal_load, 1e-3f);
    contact.fz = clamp(contact.fz, 0, max_overload * nominal_load);
    contact.kappa = clamp(contact.kappa, -max_slip, max_slip);
    contact.tan_alpha = clamp(contact.tan_alpha, -max_slip, max_slip);
    const Real dpi = when(t.nominal_pressure > 0, contact.pressure / max(t.nominal_pressure, 1) - 1);
    return {contact, sin(contact.gamma), contact.fz / nominal_load - 1, dpi};
}

HWY_INLINE Curve pure_longitudinal(const Tire& t, const State& s) {
    const Real mu =
        (t.pdx1 + t.pdx2 * s.dfz) * (1 + (t.ppx3 + t.ppx4 * s.dpi) * s.dpi) * (1 - t.pdx3 * square(s.gamma));
    const Real d = max(mu, 0) * s.friction * s.fz;
    const Real k =
        s.fz * (t.pkx1 + t.pkx2 * s.dfz) * exp(min(t.pkx3 * s.dfz, 10)) * (1 + (t.ppx1 + t.ppx2 * s.dpi) * s.dpi);
    const Real b = k / nonzero(t.pcx1 * d);
    const Real sh = t.phx1 + t.phx2 * s.dfz;
    const Real sv = (t.pvx1 + t.pvx2 * s.dfz) * s.friction * s.fz;
    const Real x = s.kappa + sh;
    const Real e = (t.pex1 + (t.pex2 + t.pex3 * s.dfz) * s.dfz) * (1 - signed_like(x, t.pex4));
    return {b, t.pcx1, d, k, sh, sv, d * sin(magic_angle(b, t.pcx1, e, x)) + sv};
}

HWY_INLINE Real cornering_stiffness(const Tire& t, const State& s, Real sin_gamma) {
    const Real load_at_peak = (t.pky2 + t.pky5 * square(sin_gamma)) * (1 + t.ppy2 * s.dpi);
    const Real greatest = t.pky1 * t.nominal_load * (1 + t.ppy1 * s.dpi) * (1 - t.pky3 * abs(sin_gamma));
    return greatest * sin(t.pky4 * atan(s.fz / nonzero(t.nominal_load * load_at_peak)));
}

inline Curve pure_lateral(const Tire& t, const State& s, Real sin_gamma) {
    const Real mu =
        (t.pdy1 + t.pdy2 * s.dfz) * (1 + (t.ppy3 + t.ppy4 * s.dpi) * s.dpi) * (1 - t.pdy3 * square(sin_gamma));
    const Real d = max(mu, 0) * s.friction * s.fz;
    const Real k = cornering_stiffness(t, s, sin_gamma);
    const Real b = k / nonzero(t.pcy1 * d);

    // Camber lifts the curve and shifts it. From version 6, the shift is whatever gives the camber stiffness.
    const Real camber_lift = (t.pvy3 + t.pvy4 * s.dfz) * sin_gamma * s.friction * s.fz;
    const Real camber_stiffness = (t.pky6 + t.pky7 * s.dfz) * (1 + t.ppy5 * s.dpi) * s.fz;
    const Real camber_shift =
        select(t.version_6 > 0, (camber_stiffness * sin_gamma - camber_lift) / nonzero(k), t.phy3 * sin_gamma);
    const Real sh = t.phy1 + t.phy2 * s.dfz + camber_shift;
    const Real sv = (t.pvy1 + t.pvy2 * s.dfz) * s.friction * s.fz + camber_lift;

    const Real x = s.tan_alpha + sh;
    const Real e =
        (t.pey1 + t.pey2 * s.dfz) * (1 + t.pey5 * square(sin_gamma) - signed_like(x, t.pey3 + t.pey4 * sin_gamma));
    return {b, t.pcy1, d, k, sh, sv, d * sin(magic_angle(b, t.pcy1, e, x)) + sv};
}

HWY_INLINE Real longitudinal_weighting(const Tire& t, const State& s) {
    const Real b = (t.rbx1 + t.rbx3 * square(s.sin_gamma)) * cos_atan(t.rbx2 * s.kappa);
    return weighting(b, t.rcx1, t.rex1 + t.rex2 * s.dfz, s.tan_alpha, t.rhx1);
}

HWY_INLINE Real lateral_weighting(const Tire& t, const State& s) {
    const Real b = (t.rby1 + t.rby4 * square(s.sin_gamma)) * cos_atan(t.rby2 * (s.tan_alpha - t.rby3));
    return weighting(b, t.rcy1, t.rey1 + t.rey2 * s.dfz, s.kappa, t.rhy1 + t.rhy2 * s.dfz);
}

/// The side force that driving or braking induces.
HWY_INLINE Real induced_side_force(const Tire& t, const State& s, const Curve& y) {
    const Real d = y.d * (t.rvy1 + t.rvy2 * s.dfz + t.rvy3 * s.sin_gamma) * cos_atan(t.rvy4 * s.tan_alpha);
    return d * sin(t.rvy5 * atan(t.rvy6 * s.kappa));
}

/// The slip angle that alone would strain the tread as much as `angle` does together with `other_slip`.
inline Real equivalent_slip_angle(Real angle, Real other_slip) {
    constexpr float steepest = 1.57f; // The shifted slip is itself a tangent, so it can pass a right angle.
    return signed_like(angle, atan(sqrt(square(tan(min(abs(angle), steepest))) + square(other_slip))));
}

HWY_INLINE Real pneumatic_trail(const Tire& t, const State& s, Real other_slip) {
    const Real b = (t.qbz1 + (t.qbz2 + t.qbz3 * s.dfz) * s.dfz) * (1 + t.qbz4 * s.gamma + t.qbz5 * abs(s.gamma)) /
                   nonzero(s.friction);
    const Real d = t.unloaded_radius * (1 + s.dfz) * (t.qdz1 + t.qdz2 * s.dfz) * (1 - t.ppz1 * s.dpi) *
                   (1 + (t.qdz3 + t.qdz4 * s.gamma) * s.gamma);
    const Real x = s.tan_alpha + t.qhz1 + t.qhz2 * s.dfz + (t.qhz3 + t.qhz4 * s.dfz) * s.sin_gamma;
    const Real e = (t.qez1 + (t.qez2 + t.qez3 * s.dfz) * s.dfz) *
                   (1 + (t.qez4 + t.qez5 * s.sin_gamma) * (2 / pi) * atan(b * t.qcz1 * x));
    return d * cos(magic_angle(b, t.qcz1, e, equivalent_slip_angle(x, other_slip)));
}

/// What remains of the aligning moment where the side force is zero: camber, conicity and ply steer.
HWY_INLINE Real residual_moment(const Tire& t, const State& s, const Curve& y, Real other_slip) {
    const Real per_camber =
        (t.qdz8 + t.qdz9 * s.dfz) * (1 + t.ppz2 * s.dpi) + (t.qdz10 + t.qdz11 * s.dfz) * abs(s.sin_gamma);
    const Real d = s.fz * t.unloaded_radius * s.friction * (t.qdz6 + t.qdz7 * s.dfz + per_camber * s.sin_gamma);
    const Real b = t.qbz9 / nonzero(s.friction) + t.qbz10 * y.b * y.c;
    const Real x = s.tan_alpha + y.sh + y.sv / nonzero(y.stiffness);
    return d * cos_atan(b * equivalent_slip_angle(x, other_slip));
}

/// How far to the side of the contact's centre the longitudinal force acts.
HWY_INLINE Real longitudinal_arm(const Tire& t, const State& s, Real fy) {
    return t.unloaded_radius * (t.ssz1 + t.ssz2 * fy / nonzero(t.nominal_load) + (t.ssz3 + t.ssz4 * s.dfz) * s.gamma);
}

} // namespace pacejka

/// Finite at any load and slip. No load gives zeros, and so does a tyre of zeros, as in an unused lane.
inline TireResponse magic_formula(const MagicFormulaOf<Real>& tire, const TireContact& contact) {
    using namespace pacejka;
    const State s = state_of(tire, contact);
    const Curve x = pure_longitudinal(tire, s);
    const Curve y = pure_lateral(tire, s, s.sin_gamma);
    const Real lateral_share = lateral_weighting(tire, s);
    const Real fx = longitudinal_weighting(tire, s) * x.force;
    const Real fy = lateral_share * y.force + induced_side_force(tire, s, y);

    const Real trailing_force = lateral_share * select(tire.version_6 > 0, pure_lateral(tire, s, 0).force, y.force);
    const Real kappa_as_angle = s.kappa * x.stiffness / nonzero(y.stiffness);
    const Real rolling_moment =
        residual_moment(tire, s, y, kappa_as_angle) - pneumatic_trail(tire, s, kappa_as_angle) * trailing_force;
    const Real mz = rolling_moment * s.direction * cos_atan(s.tan_alpha) + longitudinal_arm(tire, s, fy) * fx;
    return {fx, fy, mz, x.d, y.d, x.stiffness, y.stiffness};
}

/// With a different tyre in each lane.
inline TireResponse magic_formula(const MagicFormulaOf<Lanes>& tires, Slice at, const TireContact& contact) {
    MagicFormulaOf<Real> tire;
    const auto* from = reinterpret_cast<const std::byte*>(&tires) + at.first * sizeof(float);
    auto* to = reinterpret_cast<std::byte*>(&tire);
    for (std::size_t i = 0; i < magic_formula_size; ++i) {
        std::memcpy(to + i * sizeof(Real), from + i * sizeof(Lanes), sizeof(Real));
    }
    return magic_formula(tire, contact);
}

} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
