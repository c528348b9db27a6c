#include "models/vessel/bottom.hpp"

#include <limits>

namespace crumple::vessel {
namespace {

constexpr std::size_t station_count = 24;
constexpr std::size_t rays_per_side = 4; // Of a panel.
constexpr std::size_t ray_columns = lane_count * rays_per_side;
constexpr std::size_t ray_rows = station_count * rays_per_side;

/// Where a vertical line enters and leaves the hull.
struct Sounding {
    float low = std::numeric_limits<float>::max(), high = std::numeric_limits<float>::lowest();
    float slope_x = 0, slope_z = 0; ///< Of the face at `low`.

    /// A face that is steeper than about 70° is a side, which a planing hull keeps dry.
    bool is_bottom() const { return low <= high && length({slope_x, 0, slope_z}) < 2.7f; }
};

/// By rows from the stern.
std::vector<Sounding> sound(const std::vector<Triangle>& triangles, const Bounds& bounds) {
    const float step_x = (bounds.max.x - bounds.min.x) / ray_columns;
    const float step_z = (bounds.max.z - bounds.min.z) / ray_rows;
    const auto rays_between = [](float low, float high, std::size_t count) {
        const auto index = [&](float place) {
            return static_cast<std::size_t>(std::clamp(place, 0.0f, static_cast<float>(count)));
        };
        return std::pair(index(low), index(high + 1));
    };
    std::vector<Sounding> soundings(ray_columns * ray_rows);
    for (const auto& [a, b, c] : triangles) {
        const Vec3 normal = cross(b - a, c - a);
        if (std::abs(normal.y) <= 1e-6f * length(normal)) {
            continue;
        }
        const Vec3 low = min(a, min(b, c)) - bounds.min;
        const Vec3 high = max(a, max(b, c)) - bounds.min;
        const auto [first_row, end_row] = rays_between(low.z / step_z, high.z / step_z, ray_rows);
        const auto [first_column, end_column] = rays_between(low.x / step_x, high.x / step_x, ray_columns);
        for (std::size_t row = first_row; row < end_row; ++row) {
            for (std::size_t column = first_column; column < end_column; ++column) {
                const Vec3 ray = bounds.min + Vec3{(static_cast<float>(column) + 0.5f) * step_x, 0,
                                                   (static_cast<float>(row) + 0.5f) * step_z};
                const Vec3 weights =
                    Vec3{cross(b - ray, c - ray).y, cross(c - ray, a - ray).y, cross(a - ray, b - ray).y} / normal.y;
                if (std::min({weights.x, weights.y, weights.z}) < -1e-4f) {
                    continue;
                }
                const float y = dot(weights, {a.y, b.y, c.y});
                Sounding& found = soundings[row * ray_columns + column];
                if (y < found.low) {
                    found = {y, found.high, -normal.x / normal.y, -normal.z / normal.y};
                }
                found.high = std::max(found.high, y);
            }
        }
    }
    return soundings;
}

/// The mean of a panel's soundings. It returns the share of them that met the bottom.
float average(const std::vector<Sounding>& soundings, std::size_t row, std::size_t strip, Sounding& mean) {
    Sounding sum{0, 0};
    float count = 0;
    for (std::size_t i = 0; i < rays_per_side * rays_per_side; ++i) {
        const Sounding& one = soundings[(row * rays_per_side + i / rays_per_side) * ray_columns +
                                        strip * rays_per_side + i % rays_per_side];
        if (one.is_bottom()) {
            sum = {sum.low + one.low, sum.high + one.high, sum.slope_x + one.slope_x, sum.slope_z + one.slope_z};
            count += 1;
        }
    }
    const float each = 1 / std::max(count, 1.0f);
    mean = {sum.low * each, sum.high * each, sum.slope_x * each, sum.slope_z * each};
    return count / (rays_per_side * rays_per_side);
}

/// By Wagner, a wedge is wet over π/2 times the breadth that lies under the still surface.
void pile_up(Station& station, float middle) {
    constexpr float steepest = 0.5f; // So that a fin does not count as the foot of a vee.
    float keel = std::numeric_limits<float>::max();
    for (std::size_t strip = 0; strip < lane_count; ++strip) {
        keel = station.cover[strip] > 0 ? std::min(keel, station.center.y[strip]) : keel;
    }
    for (std::size_t strip = 0; strip < lane_count; ++strip) {
        const Vec3 at = station.center[strip];
        station.pile_up[strip] = (1 - 2 / pi) * std::clamp(at.y - keel, 0.0f, steepest * std::abs(at.x - middle));
    }
}

} // namespace

Bottom bottom_of(const std::vector<Triangle>& triangles, const Bounds& bounds) {
    // Beams from the stern, at which half of the static pressure is lost. Fitted to Savitsky's equations.
    constexpr float relief_reach = 0.47f;
    const Vec3 size = bounds.max - bounds.min;
    const std::vector<Sounding> soundings = sound(triangles, bounds);
    Bottom bottom{size.x / lane_count, size.z / station_count, std::vector<Station>(station_count)};
    Lanes behind; // m of each strip
    for (std::size_t row = 0; row < station_count; ++row) {
        Station& station = bottom.stations[station_count - 1 - row];
        for (std::size_t strip = 0; strip < lane_count; ++strip) {
            Sounding mean;
            const float cover = average(soundings, row, strip, mean);
            station.center.set(strip, {bounds.min.x + (static_cast<float>(strip) + 0.5f) * bottom.width, mean.low,
                                       bounds.min.z + (static_cast<float>(row) + 0.5f) * bottom.length});
            station.normal.set(strip, normalized(Vec3{mean.slope_x, -1, mean.slope_z}));
            station.cover[strip] = cover;
            station.thickness[strip] = mean.high - mean.low;
            station.relief[strip] = 1 / (1 + square((behind[strip] + bottom.length / 2) / (relief_reach * size.x)));
            station.is_last[strip] = cover > 0 && behind[strip] == 0 ? 1 : 0;
            behind[strip] += cover * bottom.length;
        }
        pile_up(station, center(bounds).x);
    }
    return bottom;
}

} // namespace crumple::vessel
