#include "io/plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace crumple::plot {

Scale Scale::covering(double low, double high, int wanted) {
    if (low > high) {
        return covering(0, 1, wanted);
    }
    if (const double size = std::max(std::abs(low), std::abs(high)); high - low <= size * 1e-6) {
        const double margin = size > 0 ? size / 10 : 1;
        return covering(low - margin, high + margin, wanted);
    }
    const double rough = (high - low) / wanted;
    const double decade = std::pow(10.0, std::floor(std::log10(rough)));
    double step = 10 * decade;
    for (const double multiple : {5.0, 2.0, 1.0}) {
        step = rough <= 1.3 * multiple * decade ? multiple * decade : step;
    }
    // Data that only just passes a tick does not add another.
    constexpr double tolerance = 0.02;
    const double first = std::floor(low / step + tolerance);
    return {first * step, step, static_cast<int>(std::ceil(high / step - tolerance) - first)};
}

std::string Scale::label(int index) const {
    const double value = std::abs(tick(index)) < step / 2 ? 0 : tick(index);
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-9)));
    const std::string digits = step < 1e-4 || step > 1e5 ? fmt::format("{:.9g}", std::abs(value))
                                                         : fmt::format("{:.{}f}", std::abs(value), decimals);
    return (value < 0 ? "−" : "") + digits;
}

} // namespace crumple::plot
