#pragma once

#include <xmmintrin.h>

#include <cfenv>

namespace crumple {

/// Sets this thread's floating-point mode until the scope ends: round to nearest, no traps, and denormals flushed to
/// zero, since decaying values would otherwise reach them and be very slow.
class FloatMode {
public:
    FloatMode() : saved_(_mm_getcsr()) {
        // The C library reads numbers by the rounding mode of the x87 unit, which a host sets along with this one.
        if ((saved_ & _MM_ROUND_MASK) != _MM_ROUND_NEAREST) {
            saved_rounding_ = std::fegetround();
            std::fesetround(FE_TONEAREST);
        }
        _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | denormals_are_zero);
    }

    ~FloatMode() {
        if (saved_rounding_ != FE_TONEAREST) {
            std::fesetround(saved_rounding_);
        }
        _mm_setcsr(saved_);
    }

    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

private:
    static constexpr unsigned denormals_are_zero = 0x40;
    unsigned saved_;
    int saved_rounding_ = FE_TONEAREST;
};

} // namespace crumple
