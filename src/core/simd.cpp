#include "core/simd.hpp"

#include <hwy/targets.h>

namespace crumple {

bool is_supported(Simd simd) {
    // Asking the processor takes microseconds, and far longer in a virtual machine.
    static const std::int64_t targets = hwy::SupportedTargets();
    switch (simd) {
    case Simd::avx512: return (targets & HWY_AVX3) != 0;
    case Simd::avx2: return (targets & HWY_AVX2) != 0;
    default: return true;
    }
}

Simd resolved(Simd simd) {
    if (simd != Simd::best) {
        return simd;
    }
    if (is_supported(Simd::avx512)) {
        return Simd::avx512;
    }
    return is_supported(Simd::avx2) ? Simd::avx2 : Simd::scalar;
}

} // namespace crumple
