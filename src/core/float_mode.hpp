#pragma once

#include <xmmintrin.h>

namespace crumple {

/// Puts this thread into the one floating-point mode that the simulation uses, until the scope ends: round to nearest,
/// no traps, and denormal numbers as zero, since every quantity that decays would otherwise reach them and crawl.
class FloatMode {
public:
    FloatMode() : saved_(_mm_getcsr()) { _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | denormals_are_zero); }
    ~FloatMode() { _mm_setcsr(saved_); }
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

private:
    static constexpr unsigned denormals_are_zero = 0x40;
    unsigned saved_;
};

} // namespace crumple
