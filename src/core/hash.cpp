#include "core/hash.hpp"

#ifdef __EMSCRIPTEN__
#include <emscripten.h> // xxHash would include it inside extern "C".
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace crumple {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

float noise(std::uint64_t seed) { return static_cast<float>(XXH3_64bits(&seed, sizeof seed) >> 40U) * 0x1p-23f - 1; }

} // namespace crumple
