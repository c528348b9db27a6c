// std::from_chars, which the standard libraries of Apple and Emscripten have only for integers.
#pragma once

#include <charconv>
#include <concepts>
#include <string_view>

namespace crumple {

/// Digits that are out of range give an infinity or zero, with the error.
std::from_chars_result read_number(std::string_view digits, float& value);
std::from_chars_result read_number(std::string_view digits, double& value);

std::from_chars_result read_number(std::string_view digits, std::integral auto& value) {
    return std::from_chars(digits.data(), digits.data() + digits.size(), value);
}

} // namespace crumple
