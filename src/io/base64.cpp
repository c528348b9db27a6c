#include "io/base64.hpp"

#include <array>
#include <cstdint>

namespace crumple {
namespace {

constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t not_a_digit = 64;
constexpr std::array<std::uint8_t, 256> base64_digits = [] {
    std::array<std::uint8_t, 256> digits{};
    digits.fill(not_a_digit);
    for (std::size_t digit = 0; digit < alphabet.size(); ++digit) {
        digits[static_cast<std::uint8_t>(alphabet[digit])] = static_cast<std::uint8_t>(digit);
    }
    return digits;
}();

} // namespace

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned pending = 0;
    for (const char c : text) {
        const std::uint8_t digit = base64_digits[static_cast<std::uint8_t>(c)];
        if (digit == not_a_digit) {
            if (std::string_view("= \t\r\n").find(c) == std::string_view::npos) {
                return {};
            }
            continue;
        }
        bits = (bits << 6U) | digit;
        pending += 6;
        if (pending >= 8) {
            pending -= 8;
            bytes += static_cast<char>(bits >> pending);
        }
    }
    return bytes;
}

std::string to_base64(std::string_view bytes) {
    std::string text;
    std::uint32_t bits = 0;
    unsigned pending = 0;
    for (const char byte : bytes) {
        bits = (bits << 8U) | static_cast<std::uint8_t>(byte);
        for (pending += 8; pending >= 6; pending -= 6) {
            text += alphabet[(bits >> (pending - 6)) & 63U];
        }
    }
    if (pending > 0) {
        text += alphabet[(bits << (6 - pending)) & 63U];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

} // namespace crumple
