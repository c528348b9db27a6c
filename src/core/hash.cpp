#include "core/hash.hpp"

#include <xxhash.h>

namespace crumple {

void Hasher::add_bytes(std::span<const std::byte> bytes) {
    value_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), value_);
}

float noise(std::uint64_t seed) { return static_cast<float>(XXH3_64bits(&seed, sizeof seed) >> 40U) * 0x1p-23f - 1; }

} // namespace crumple
