#include "platform/simd_targets.hpp"

#ifdef _MSC_VER
#include <windows.h>
#endif

namespace crumple {
namespace {

/// Of those that are compiled. Only x86 processors differ in what they have.
std::int64_t usable_targets() {
    std::int64_t lacking = 0;
#if HWY_ARCH_X86 && defined(_MSC_VER)
    lacking |= IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) ? 0 : HWY_AVX2 | HWY_AVX3;
    lacking |= IsProcessorFeaturePresent(PF_AVX512F_INSTRUCTIONS_AVAILABLE) ? 0 : HWY_AVX3;
#elif HWY_ARCH_X86
    __builtin_cpu_init();
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))) {
        lacking = HWY_AVX2 | HWY_AVX3;
    } else if (!(__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                 __builtin_cpu_supports("avx512bw"))) {
        lacking = HWY_AVX3;
    }
#endif
    return HWY_TARGETS & ~lacking;
}

} // namespace

bool is_supported(Simd simd) {
    static const std::int64_t targets = usable_targets();
    switch (simd) {
    case Simd::avx2: return (targets & HWY_AVX2) != 0;
    case Simd::avx512: return (targets & HWY_AVX3) != 0;
    case Simd::neon: return (targets & HWY_NEON_WITHOUT_AES) != 0;
    case Simd::wasm: return (targets & HWY_WASM) != 0;
    default: return true;
    }
}

} // namespace crumple
