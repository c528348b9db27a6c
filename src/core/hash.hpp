#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace crumple {

/// XXH3, in 64 bits.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// A running hash of values. Small ones are gathered in a buffer, since most of XXH3's cost is in each call.
class Hasher {
public:
    void add_bytes(std::span<const std::byte> bytes) {
        if (bytes.size() > buffer_.size() - used_) {
            value_ = hash_bytes(bytes, value());
            used_ = 0;
        } else if (!bytes.empty()) {
            std::memcpy(buffer_.data() + used_, bytes.data(), bytes.size());
            used_ += bytes.size();
        }
    }

    /// `T` must have no padding, whose bytes are arbitrary.
    template <class T>
        requires std::is_trivially_copyable_v<T>
    void add(const T& value) {
        add_bytes(std::as_bytes(std::span(&value, 1)));
    }

    template <class Range> void add_all(const Range& values) {
        add(std::uint64_t{std::size(values)});
        add_bytes(std::as_bytes(std::span(values)));
    }

    std::uint64_t value() const { return hash_bytes(std::span(buffer_).first(used_), value_); }

private:
    std::uint64_t value_ = 0;
    std::size_t used_ = 0;
    std::array<std::byte, 1024> buffer_{};
};

/// A number in [-1, 1) that looks random and depends only on `seed`.
float noise(std::uint64_t seed);

} // namespace crumple
