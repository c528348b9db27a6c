// Reading figures off a record.
#pragma once

#include "tools/maneuver/sample.hpp"

#include <optional>
#include <span>
#include <vector>

namespace crumple::maneuver {

/// The moment, between two samples, at which a channel first reaches `level` from the side that it starts on.
std::optional<Sample> crossing(std::span<const Sample> samples, float Sample::* channel, float level);

/// Of the last `seconds`.
Sample recent_mean(std::span<const Sample> samples, float seconds);

/// The sample in which a channel is furthest from zero.
const Sample& peak(std::span<const Sample> samples, float Sample::* channel);

/// The coefficients, lowest power first, of the polynomial nearest to the points by least squares. None where the
/// points do not decide it.
std::optional<std::vector<double>> fit_polynomial(std::span<const Vec2> points, std::size_t degree);

} // namespace crumple::maneuver
