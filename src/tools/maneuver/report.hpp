// What a manoeuvre found, and the forms that it is written in.
#pragma once

#include "io/plot/plot.hpp"
#include "tools/maneuver/sample.hpp"

#include <crumple/maneuver.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace crumple::maneuver {

struct Report {
    std::vector<Metric> metrics;
    std::vector<std::string> notes;
    std::vector<Sample> samples;
    plot::Figure figure;
};

/// The metrics and the notes, one to a line.
std::string to_text(const Report& report);
std::string to_csv(std::span<const Sample> samples);

/// One channel over another, with its axes named.
plot::Chart chart(std::span<const Sample> samples, float Sample::* x, float Sample::* y, std::string_view name = {},
                  plot::Mark mark = plot::Mark::line);

} // namespace crumple::maneuver
