#include "io/plot/markup.hpp"
#include "io/plot/plot.hpp"
#include "io/plot/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace crumple::plot {
namespace {

// In pixels.
constexpr double page_width = 1000;
constexpr double heading_height = 62;
constexpr double row_height = 290;

// Okabe and Ito's colours, which stay apart for the colour-blind.
constexpr std::array<std::string_view, 6> colors{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};

std::string text(double x, double y, std::string_view attributes, std::string_view words) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(words));
}

bool is_finite(Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); }

Scale scale_of(const Chart& chart, const Axis& axis, float Vec2::* coordinate, int intervals) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const Series& series : chart.series) {
        for (const Vec2 point : series.points) {
            if (is_finite(point)) {
                low = std::min<double>(low, point.*coordinate);
                high = std::max<double>(high, point.*coordinate);
            }
        }
    }
    const double margin = low <= high ? std::max(axis.min_span - (high - low), 0.0) / 2 : 0;
    return Scale::covering(low - margin, high + margin, intervals);
}

/// The rectangle that a chart's data goes in.
struct Frame {
    double left, top, width, height;
    Scale x, y;

    double bottom() const { return top + height; }
    double across(double value) const { return left + width * x.share(value); }
    double down(double value) const { return bottom() - height * y.share(value); }
};

std::string caption(const Axis& axis) {
    return axis.unit.empty() ? axis.quantity : fmt::format("{} ({})", axis.quantity, axis.unit);
}

std::string axes(const Chart& chart, const Frame& frame) {
    std::string grid;
    std::string ticks;
    std::string labels;
    for (int i = 0; i <= frame.x.intervals; ++i) {
        const double x = frame.across(frame.x.tick(i));
        grid += fmt::format("M{:.1f} {}v{}", x, frame.top, frame.height);
        ticks += fmt::format("M{:.1f} {}v4", x, frame.bottom());
        labels += text(x, frame.bottom() + 18, "text-anchor='middle'", frame.x.label(i));
    }
    for (int i = 0; i <= frame.y.intervals; ++i) {
        const double y = frame.down(frame.y.tick(i));
        grid += fmt::format("M{} {:.1f}h{}", frame.left, y, frame.width);
        ticks += fmt::format("M{} {:.1f}h-4", frame.left, y);
        labels += text(frame.left - 8, y + 4, "text-anchor='end'", frame.y.label(i));
    }
    labels += text(frame.left + frame.width / 2, frame.bottom() + 38, "text-anchor='middle'", caption(chart.x));
    labels += text(-frame.top - frame.height / 2, frame.left - 52, "text-anchor='middle' transform='rotate(-90)'",
                   caption(chart.y));
    return fmt::format("<path d='{}' stroke='#e4e4e4'/>\n<path d='M{} {}v{}h{}{}' stroke='#555' fill='none'/>\n{}",
                       grid, frame.left, frame.top, frame.height, frame.width, ticks, labels);
}

std::string stroke(std::string_view path, Mark mark, std::string_view color) {
    return fmt::format("<path d='{}' fill='none' stroke='{}' stroke-width='{}' stroke-linecap='round' "
                       "stroke-linejoin='round'{}/>\n",
                       path, color, mark == Mark::dots ? 6 : 1.8,
                       mark == Mark::dashes ? " stroke-dasharray='6 5'" : "");
}

/// A dot is a line of no length. Points that would land on the one before are left out.
std::string path_of(const Series& series, const Frame& frame) {
    constexpr double resolution = 0.7;
    std::string path;
    bool drawing = false;
    double last_x = 0;
    double last_y = 0;
    for (const Vec2 point : series.points) {
        const double x = frame.across(point.x);
        const double y = frame.down(point.y);
        if (!is_finite(point)) {
            drawing = false;
        } else if (!drawing || std::hypot(x - last_x, y - last_y) >= resolution) {
            path += drawing ? fmt::format("L{:.1f} {:.1f}", x, y) : fmt::format("M{:.1f} {:.1f}h0.01", x, y);
            drawing = series.mark != Mark::dots;
            last_x = x;
            last_y = y;
        }
    }
    return path;
}

/// The legend goes above the frame, where it hides no data.
std::string draw(const Chart& chart, double left, double top, double width) {
    constexpr double letter_width = 7;
    const Frame frame{left + 76,
                      top + 26,
                      width - 100,
                      row_height - 80,
                      scale_of(chart, chart.x, &Vec2::x, chart.wide ? 12 : 6),
                      scale_of(chart, chart.y, &Vec2::y, 5)};
    std::string svg = axes(chart, frame);
    double key = frame.left;
    for (std::size_t i = 0; i < chart.series.size(); ++i) {
        const Series& series = chart.series[i];
        const std::string_view color = colors[i % colors.size()];
        svg += stroke(path_of(series, frame), series.mark, color);
        if (!series.name.empty()) {
            const std::string sample = series.mark == Mark::dots ? fmt::format("M{} {}h0.01", key + 12, top + 12)
                                                                 : fmt::format("M{} {}h18", key, top + 12);
            svg += stroke(sample, series.mark, color) + text(key + 24, top + 16, "", series.name);
            key += 40 + letter_width * static_cast<double>(series.name.size());
        }
    }
    return svg;
}

} // namespace

std::string to_svg(const Figure& figure) {
    std::string body =
        text(24, 28, "font-size='18' font-weight='bold'", figure.title) + text(24, 49, "fill='#555'", figure.subtitle);
    double bottom = heading_height;
    double filled = page_width;
    for (const Chart& chart : figure.charts) {
        const double width = chart.wide ? page_width : page_width / 2;
        if (filled + width > page_width) {
            bottom += row_height;
            filled = 0;
        }
        body += draw(chart, filled, bottom - row_height, width);
        filled += width;
    }
    return fmt::format("<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
                       "font-family='sans-serif' font-size='12' fill='#222'>\n<title>{2}</title>\n"
                       "<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
                       page_width, bottom, escaped(figure.title), body);
}

} // namespace crumple::plot
