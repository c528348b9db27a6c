// Elementary functions of a Real. Each reduces its argument to a short interval and sums a Taylor series there, cut
// off below the rounding error of a float, so every coefficient can be checked by eye.
#if defined(CRUMPLE_CORE_ELEMENTARY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_CORE_ELEMENTARY_INL
#undef CRUMPLE_CORE_ELEMENTARY_INL
#else
#define CRUMPLE_CORE_ELEMENTARY_INL
#endif

#include "core/elementary.hpp"
#include "core/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

/// c0 + c1 x + c2 x² + …
template <class... Higher> HWY_INLINE Real polynomial(Real x, float c0, Higher... higher) {
    if constexpr (sizeof...(higher) == 0) {
        return c0;
    } else {
        return c0 + x * polynomial(x, higher...);
    }
}

/// x − n π. π comes in three parts, of which the first two are short enough to multiply exactly.
HWY_INLINE Real minus_half_turns(Real x, Real n) {
    constexpr float pi_head = 3.140625f; // NOLINT(modernize-use-std-numbers): short on purpose
    return ((x - n * pi_head) - n * 9.67502593994140625e-4f) - n * 1.509957990978376e-7f;
}

/// (−1)ⁿ sin x, for x within ±π/2.
HWY_INLINE Real alternating_sine(Real x, Real n) {
    const Real sine = x + x * (x * x) *
                              polynomial(x * x, -1.0f / 6, 1.0f / 120, -1.0f / 5040, 1.0f / 362880, -1.0f / 39916800.0f,
                                         1.0f / 6227020800.0f);
    return select(round(n * 0.5f) == n * 0.5f, sine, -sine);
}

HWY_INLINE Real sin(Real x) {
    const Real n = round(x * std::numbers::inv_pi_v<float>);
    return alternating_sine(minus_half_turns(x, n), n);
}

HWY_INLINE Real cos(Real x) {
    const Real n = round(x * std::numbers::inv_pi_v<float> + 0.5f);
    // The series falls just short of 1, and a rotation by zero must be exactly the identity.
    return select(x == 0, 1, alternating_sine(minus_half_turns(x, n - 0.5f), n));
}

HWY_INLINE Real tan(Real x) { return sin(x) / cos(x); }

/// The angle of (x, y), both at least zero, measured from the nearest of 0, π/4 and π/2.
HWY_INLINE Real first_quadrant_angle(Real y, Real x) {
    constexpr float tan_eighth_pi = std::numbers::sqrt2_v<float> - 1;
    const Mask low = y <= x * tan_eighth_pi;
    const Mask high = x < y * tan_eighth_pi;
    const Real t = select(low, y, select(high, -x, y - x)) / max(select(low, x, select(high, y, y + x)), 1e-37f);
    const Real rest =
        t +
        t * (t * t) * polynomial(t * t, -1.0f / 3, 1.0f / 5, -1.0f / 7, 1.0f / 9, -1.0f / 11, 1.0f / 13, -1.0f / 15);
    return select(low, 0, select(high, pi / 2, pi / 4)) + rest;
}

HWY_INLINE Real atan(Real x) { return copy_sign(first_quadrant_angle(abs(x), 1), x); }

HWY_INLINE Real atan2(Real y, Real x) {
    const Real angle = first_quadrant_angle(abs(y), abs(x));
    return copy_sign(select(x < 0, pi - angle, angle), y);
}

HWY_INLINE Real asin(Real x) { return atan2(x, sqrt(max((1 - x) * (1 + x), 0))); }
HWY_INLINE Real acos(Real x) { return atan2(sqrt(max((1 - x) * (1 + x), 0)), x); }

// ln 2 in two parts, the first short enough to multiply exactly.
inline constexpr float ln2_head = 0.693359375f; // NOLINT(modernize-use-std-numbers): short on purpose
inline constexpr float ln2_tail = -2.12194440e-4f;

/// eˣ − 1, for x within ±ln(2)/2.
HWY_INLINE Real small_exp_minus_one(Real x) {
    return x + x * x * polynomial(x, 1.0f / 2, 1.0f / 6, 1.0f / 24, 1.0f / 120, 1.0f / 720, 1.0f / 5040);
}

HWY_INLINE Real exp(Real x) {
    x = clamp(x, -87, 87);
    const Real n = round(x * std::numbers::log2e_v<float>);
    const Real two_to_n = hn::BitCast(Floats(), hn::ShiftLeft<23>(hn::ConvertTo(Integers(), (n + 127).raw)));
    return (1 + small_exp_minus_one((x - n * ln2_head) - n * ln2_tail)) * two_to_n;
}

HWY_INLINE Real log(Real x) {
    // x = m 2ⁿ with m within a factor √2 of 1, and ln m = 2 artanh((m − 1) / (m + 1)).
    const auto x_bits = hn::BitCast(Integers(), x.raw);
    const auto half_sqrt2_bits = hn::BitCast(Integers(), Real(std::numbers::sqrt2_v<float> / 2).raw);
    const auto exponent = hn::ShiftRight<23>(hn::Sub(x_bits, half_sqrt2_bits));
    const Real m = hn::BitCast(Floats(), hn::Sub(x_bits, hn::ShiftLeft<23>(exponent)));
    const Real n = hn::ConvertTo(Floats(), exponent);
    const Real t = (m - 1) / (m + 1);
    return n * ln2_head + (n * ln2_tail + t * polynomial(t * t, 2.0f, 2.0f / 3, 2.0f / 5, 2.0f / 7, 2.0f / 9));
}

HWY_INLINE Real pow(Real base, Real exponent) { return exp(exponent * log(base)); }

HWY_INLINE Real tanh(Real x) {
    const Real twice = 2 * abs(x);
    const Real grown = select(twice < ln2_head / 2, small_exp_minus_one(twice), exp(twice) - 1);
    return copy_sign(grown / (grown + 2), x);
}

} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
