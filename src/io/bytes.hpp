// Little-endian integers in byte strings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crumple {

inline std::string_view as_chars(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::vector<std::byte> to_bytes(std::string_view chars) {
    const auto bytes = std::as_bytes(std::span(chars));
    return {bytes.begin(), bytes.end()};
}

template <class Unsigned> void append_number(std::string& bytes, Unsigned value) {
    for (std::size_t i = 0; i < sizeof value; ++i) {
        bytes += static_cast<char>(value >> (8 * i));
    }
}

/// Reading past the end gives zeros, and sets `overran`.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::size_t count) {
        overran_ |= count > rest_.size();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    template <class Unsigned> Unsigned number() {
        std::uint64_t value = 0;
        for (unsigned shift = 0; const char byte : take(sizeof(Unsigned))) {
            value |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Unsigned>(value);
    }

    std::string_view rest() const { return rest_; }
    bool overran() const { return overran_; }

private:
    std::string_view rest_;
    bool overran_ = false;
};

} // namespace crumple
