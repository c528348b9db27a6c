#pragma once

#include "io/json.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace crumple {

/// For a person to read: to five figures, and no finer than a tenth of a millimetre.
inline Json rounded_json(float value) {
    const std::string digits = std::abs(value) < 10 ? fmt::format("{:.4f}", value) : fmt::format("{:.5g}", value);
    double rounded = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
    return Json::number(rounded + 0.0); // The sum makes 0 of −0.
}

} // namespace crumple
