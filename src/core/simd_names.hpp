#pragma once

#include <array>
#include <string_view>

namespace crumple {

/// In the order of `Simd`.
inline constexpr std::array<std::string_view, 6> simd_names{"best", "scalar", "avx2", "avx512", "neon", "wasm"};

} // namespace crumple
