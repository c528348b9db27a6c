#pragma once

#include "io/json.hpp"
#include "io/numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace crumple {

/// For a person to read: to five figures, and no finer than a tenth of a millimetre.
inline Json rounded_json(float value) {
    const std::string digits = std::abs(value) < 10 ? fmt::format("{:.4f}", value) : fmt::format("{:.5g}", value);
    double rounded = 0;
    read_number(digits, rounded);
    return Json::number(rounded + 0.0); // The sum makes 0 of −0.
}

} // namespace crumple
