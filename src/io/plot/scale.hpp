#pragma once

#include <string>

namespace crumple::plot {

/// Evenly spaced ticks at multiples of 1, 2 or 5 times a power of ten, from one end of an axis to the other.
struct Scale {
    double first = 0, step = 1;
    int intervals = 1;

    /// Covers `low` to `high` in about `wanted` intervals. With `low` above `high`, it covers 0 to 1.
    static Scale covering(double low, double high, int wanted);

    double tick(int index) const { return first + step * index; }
    /// 0 at the first tick and 1 at the last.
    double share(double value) const { return (value - first) / (step * intervals); }
    std::string label(int index) const;
};

} // namespace crumple::plot
