#pragma once

#include <cstddef>
#include <span>

#if defined(__x86_64__) || defined(_M_X64)
#define CRUMPLE_X86 1
#include <xmmintrin.h>
#endif

namespace crumple {

/// A page can start threads only if its server sends special headers, so the build for the web has none.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// Starts to bring some memory into the processor's cache.
inline void prefetch([[maybe_unused]] const void* line) {
#ifdef __GNUC__
    __builtin_prefetch(line);
#elif defined(CRUMPLE_X86)
    _mm_prefetch(static_cast<const char*>(line), _MM_HINT_T0);
#endif
}

inline void prefetch(std::span<const std::byte> bytes) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
        prefetch(&bytes[at]);
    }
}

/// For each round of a loop that waits for another thread.
inline void pause_briefly() {
#ifdef CRUMPLE_X86
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

} // namespace crumple
