// Real: as many floats as the target handles at once, with the operators of one. It offers only operations that give
// the same bits on every target. Like all -inl headers, this one is read once for each target.
#if defined(CRUMPLE_CORE_REAL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_CORE_REAL_INL
#undef CRUMPLE_CORE_REAL_INL
#else
#define CRUMPLE_CORE_REAL_INL
#endif

#include "core/lanes.hpp"
#include "core/simd.hpp"

#include <hwy/highway.h>

#include <cstdint>

// GCC compiles an implicit constructor for the target in which it is first used, and all targets then share that copy.
// So these are used here, outside any. tests/project/instructions_test.py finds others.
static_assert(crumple::Lanes3().x.values[0] == 0);

HWY_BEFORE_NAMESPACE();
namespace crumple::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, lane_count>;
using Integers = hn::RebindToSigned<Floats>;

/// The lanes in a Real.
inline constexpr std::size_t width = hn::MaxLanes(Floats());

struct Mask {
    hn::Mask<Floats> raw;
};

struct Real {
    hn::Vec<Floats> raw;

    Real() = default;
    HWY_INLINE Real(hn::Vec<Floats> vector) : raw(vector) {}
    HWY_INLINE Real(float value) : raw(hn::Set(Floats(), value)) {}
};

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.raw); }
HWY_INLINE Real& operator+=(Real& a, Real b) { return a = a + b; }
HWY_INLINE Real& operator-=(Real& a, Real b) { return a = a - b; }
HWY_INLINE Real& operator*=(Real& a, Real b) { return a = a * b; }

HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Real a, Real b) { return {hn::Gt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>=(Real a, Real b) { return {hn::Ge(a.raw, b.raw)}; }
HWY_INLINE Mask operator==(Real a, Real b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Real a, Real b) { return {hn::Ne(a.raw, b.raw)}; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator~(Mask a) { return {hn::Not(a.raw)}; }

/// Only for skipping work that would change no lane: a result must never depend on its neighbours.
HWY_INLINE bool any(Mask m) { return !hn::AllFalse(Floats(), m.raw); }

/// One bit for each lane.
HWY_INLINE std::uint32_t bits(Mask m) { return static_cast<std::uint32_t>(hn::BitsFromMask(Floats(), m.raw)); }

HWY_INLINE Real select(Mask m, Real yes, Real no) { return hn::IfThenElse(m.raw, yes.raw, no.raw); }
HWY_INLINE Real when(Mask m, Real yes) { return hn::IfThenElseZero(m.raw, yes.raw); }

// All targets copy what x86 does with zeros of opposite sign and with NaN. Highway's forms for WebAssembly do.
#if HWY_TARGET == HWY_SCALAR || HWY_ARCH_ARM
HWY_INLINE Real min(Real a, Real b) { return select(a < b, a, b); }
HWY_INLINE Real max(Real a, Real b) { return select(a > b, a, b); }
#else
HWY_INLINE Real min(Real a, Real b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(a.raw, b.raw); }
#endif

HWY_INLINE Real clamp(Real x, Real low, Real high) { return min(max(x, low), high); }
HWY_INLINE Real saturate(Real x) { return clamp(x, 0, 1); }
HWY_INLINE Real abs(Real x) { return hn::Abs(x.raw); }
HWY_INLINE Real sqrt(Real x) { return hn::Sqrt(x.raw); }
HWY_INLINE Real square(Real x) { return x * x; }
HWY_INLINE Real mix(Real a, Real b, Real t) { return a + (b - a) * t; }
HWY_INLINE Real copy_sign(Real size, Real sign) { return hn::CopySign(size.raw, sign.raw); }
HWY_INLINE float first_lane(Real x) { return hn::GetLane(x.raw); }

/// The nearest whole number, for |x| under four million. Adding 1.5 × 2²³ pushes the fraction out of the mantissa.
HWY_INLINE Real round(Real x) { return (x + 12582912.0f) - 12582912.0f; }

struct Real3 {
    Real x, y, z;
};

HWY_INLINE Real3 broadcast(Vec3 v) { return {v.x, v.y, v.z}; }
HWY_INLINE Real3 operator+(const Real3& a, const Real3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Real3 operator-(const Real3& a, const Real3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Real3 operator*(const Real3& a, Real s) { return {a.x * s, a.y * s, a.z * s}; }
HWY_INLINE Real3& operator+=(Real3& a, const Real3& b) { return a = a + b; }
HWY_INLINE Real dot(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Real length(const Real3& a) { return sqrt(dot(a, a)); }

HWY_INLINE Real3 cross(const Real3& a, const Real3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Real3 select(Mask m, const Real3& yes, const Real3& no) {
    return {select(m, yes.x, no.x), select(m, yes.y, no.y), select(m, yes.z, no.z)};
}

/// By columns.
struct Matrix {
    Real3 x, y, z;

    HWY_INLINE Real3 times(const Real3& v) const { return x * v.x + y * v.y + z * v.z; }
    HWY_INLINE Real3 transposed_times(const Real3& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

/// The `width` lanes of a batch that a kernel is working on. `at(field)` reads them and `at.set(field, x)` writes.
struct Slice {
    std::size_t first = 0;

    HWY_INLINE Real operator()(const Lanes& field) const { return hn::Load(Floats(), &field.values[first]); }
    HWY_INLINE Real3 operator()(const Lanes3& field) const {
        return {(*this)(field.x), (*this)(field.y), (*this)(field.z)};
    }
    HWY_INLINE Mask flag(const Lanes& field) const { return (*this)(field) > 0; }

    HWY_INLINE void set(Lanes& field, Real value) const { hn::Store(value.raw, Floats(), &field.values[first]); }
    HWY_INLINE void set(Lanes& field, Mask flag) const { set(field, when(flag, 1)); }
    HWY_INLINE void set(Lanes3& field, const Real3& value) const {
        set(field.x, value.x);
        set(field.y, value.y);
        set(field.z, value.z);
    }
};

HWY_INLINE Matrix load_matrix(Slice at, const std::array<Lanes3, 3>& m) { return {at(m[0]), at(m[1]), at(m[2])}; }

} // namespace crumple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
