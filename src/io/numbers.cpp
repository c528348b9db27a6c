#include "io/numbers.hpp"

#include <fast_float/fast_float.h>

namespace crumple {
namespace {

std::from_chars_result read_real(std::string_view digits, auto& value) {
    const auto read = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    return {read.ptr, read.ec};
}

} // namespace

std::from_chars_result read_number(std::string_view digits, float& value) { return read_real(digits, value); }
std::from_chars_result read_number(std::string_view digits, double& value) { return read_real(digits, value); }

} // namespace crumple
