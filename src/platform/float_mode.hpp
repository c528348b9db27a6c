#pragma once

#include "platform/processor.hpp"

#include <cfenv>

namespace crumple {

/// Sets this thread's floating-point mode until the scope ends: round to nearest, no traps, and denormals kept, as
/// they are in WebAssembly. They are slow on x86, where an underflow leaves its flag raised for tests to see.
class FloatMode {
public:
    FloatMode(const FloatMode&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;

#ifdef CRUMPLE_X86
    FloatMode() : saved_(_mm_getcsr()) {
        // The C library reads numbers by the rounding mode of the x87 unit, which a host sets along with this one.
        if ((saved_ & _MM_ROUND_MASK) != _MM_ROUND_NEAREST) {
            saved_rounding_ = std::fegetround();
            std::fesetround(FE_TONEAREST);
        }
        _mm_setcsr(_MM_MASK_MASK);
    }

    ~FloatMode() {
        if (saved_rounding_ != FE_TONEAREST) {
            std::fesetround(saved_rounding_);
        }
        _mm_setcsr(saved_ | (_mm_getcsr() & _MM_EXCEPT_UNDERFLOW));
    }

private:
    unsigned saved_;
    int saved_rounding_ = FE_TONEAREST;
#else
    FloatMode() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }

    ~FloatMode() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_{};
#endif
};

} // namespace crumple
