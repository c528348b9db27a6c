#include "core/simd.hpp"

#include <algorithm>

namespace crumple {

Simd resolved(Simd simd) {
    static constexpr std::array widest_first{Simd::avx512, Simd::avx2, Simd::neon, Simd::wasm, Simd::scalar};
    static const Simd best = *std::ranges::find_if(widest_first, is_supported);
    return simd == Simd::best ? best : simd;
}

} // namespace crumple
