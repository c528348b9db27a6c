// Loops that compilers turn into SIMD code four lanes wide, which every platform has.
#pragma once

#include "platform/compiler.hpp"

#include <crumple/math.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

namespace crumple::collision {

inline constexpr std::size_t block_size = 4;
template <class T> using Block = std::array<T, block_size>;

/// Unrolled, the loop would be lost to the vectoriser.
template <class Body> CRUMPLE_ALWAYS_INLINE inline void for_each_lane(const Body& body) {
    CRUMPLE_UNROLL(1)
    for (std::size_t lane = 0; lane < block_size; ++lane) {
        body(lane);
    }
}

/// Vectors by component. They start out uninitialised.
template <std::size_t Size> struct Vec3Array {
    std::array<float, Size> x, y, z;

    Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    void set(std::size_t i, Vec3 v) {
        x[i] = v.x;
        y[i] = v.y;
        z[i] = v.z;
    }
};

/// The index, below 1,024, of the greatest value, to 1 part in 8,000. The lowest index wins a tie. Both are packed into
/// an integer, whose maximum needs no branch and is vectorised where that of floats is not.
class Greatest {
public:
    void offer(float value, std::size_t index) {
        const auto bits = std::bit_cast<std::int32_t>(value);
        const std::int32_t ordered = bits ^ ((bits >> 31) & std::numeric_limits<std::int32_t>::max());
        key_ = std::max(key_, (ordered | index_bits) ^ static_cast<std::int32_t>(index));
    }
    std::size_t index() const { return static_cast<std::size_t>(~key_ & index_bits); }

private:
    static constexpr std::int32_t index_bits = 1023;
    std::int32_t key_ = std::numeric_limits<std::int32_t>::min();
};

template <class Value> std::size_t index_of_greatest(std::size_t count, const Value& value) {
    Greatest greatest;
    const auto end = static_cast<std::int32_t>(count);
    CRUMPLE_UNROLL(1)
    for (std::int32_t i = 0; i < end; ++i) {
        greatest.offer(value(static_cast<std::size_t>(i)), static_cast<std::size_t>(i));
    }
    return greatest.index();
}

} // namespace crumple::collision
