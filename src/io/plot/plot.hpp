// Plots of measurements, as SVG that needs no other file.
#pragma once

#include <crumple/math.hpp>

#include <string>
#include <vector>

namespace crumple::plot {

enum class Mark { line, dashes, dots };

struct Series {
    std::string name;         ///< For the legend, which leaves out those that have none.
    std::vector<Vec2> points; ///< One that is not finite leaves a gap.
    Mark mark = Mark::line;
};

/// It spans the data, out to round numbers.
struct Axis {
    std::string quantity, unit;
    float min_span = 0; ///< Keeps the noise on a constant from filling the chart.
};

struct Chart {
    Axis x, y;
    std::vector<Series> series;
    bool wide = false; ///< Takes a whole row. Others go two to a row.
};

struct Figure {
    std::string title, subtitle;
    std::vector<Chart> charts;
};

std::string to_svg(const Figure& figure);

} // namespace crumple::plot
