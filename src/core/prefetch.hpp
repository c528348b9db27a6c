#pragma once

#include <cstddef>
#include <span>

namespace crumple {

/// Starts to bring some memory into the processor's cache.
inline void prefetch(std::span<const std::byte> bytes) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
        __builtin_prefetch(&bytes[at]);
    }
}

} // namespace crumple
