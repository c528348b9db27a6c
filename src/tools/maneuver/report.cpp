#include "tools/maneuver/report.hpp"

#include "io/csv.hpp"

#include <fmt/format.h>

namespace crumple::maneuver {
namespace {

const Channel& channel_of(float Sample::* member) { return *std::ranges::find(channels, member, &Channel::member); }

plot::Axis axis_of(const Channel& channel) {
    return {std::string(channel.quantity), std::string(channel.unit), channel.min_axis_span};
}

} // namespace

std::string to_text(const Report& report) {
    std::string text;
    for (const auto& [key, label, unit, decimals, value] : report.metrics) {
        text += fmt::format("  {:<36}{:>9}", label, value ? fmt::format("{:.{}f}", *value, decimals) : "none");
        text += value && !unit.empty() ? fmt::format(" {}\n", unit) : "\n";
    }
    for (const std::string& note : report.notes) {
        text += fmt::format("  {}\n", note);
    }
    return text;
}

std::string to_csv(std::span<const Sample> samples) {
    Csv csv;
    for (const Sample& sample : samples) {
        for (const Channel& channel : channels) {
            csv.set(channel.column, channel.of(sample));
        }
        csv.end_row();
    }
    return csv.text();
}

plot::Chart chart(std::span<const Sample> samples, float Sample::* x, float Sample::* y, std::string_view name,
                  plot::Mark mark) {
    const Channel& across = channel_of(x);
    const Channel& up = channel_of(y);
    plot::Series series{std::string(name), {}, mark};
    for (const Sample& sample : samples) {
        series.points.push_back({across.of(sample), up.of(sample)});
    }
    return {axis_of(across), axis_of(up), {std::move(series)}};
}

} // namespace crumple::maneuver
