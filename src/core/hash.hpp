#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace crumple {

/// A running 64-bit hash (XXH3). It depends on the values, on their order and on how they were split among calls.
class Hasher {
public:
    void add_bytes(std::span<const std::byte> bytes);

    /// `T` must have no padding, whose bytes are arbitrary.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void add(const T& value) {
        add_bytes(std::as_bytes(std::span(&value, 1)));
    }

    template <class Range> void add_all(const Range& values) { add_bytes(std::as_bytes(std::span(values))); }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

/// A number in [-1, 1) that looks random and depends only on `seed`.
float noise(std::uint64_t seed);

} // namespace crumple
