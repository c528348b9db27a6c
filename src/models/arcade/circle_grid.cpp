#include "models/arcade/circle_grid.hpp"

#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace crumple::arcade {
namespace {

constexpr float smallest_level = 0.25f; // m, of radius. Each level takes circles four times as large as the last.
constexpr float min_radius = 0.01f;     // m, that cells are made for
constexpr float farthest_cell = 5e8f;
constexpr std::int32_t any_row = std::numeric_limits<std::int32_t>::min();
/// Rounding must not hide a pair that the caller's own test would accept.
constexpr float radius_tolerance = 1.001f;

std::size_t level_of(float radius, std::size_t levels) {
    std::size_t level = 0;
    float limit = smallest_level;
    while (radius > limit && level + 1 < levels) {
        limit *= 4;
        ++level;
    }
    return level;
}

bool touch(const Circle& a, const Circle& b) {
    const VecXZ offset = b.center - a.center;
    return dot(offset, offset) <= square((a.radius + b.radius) * radius_tolerance);
}

} // namespace

std::int32_t CircleGrid::Level::cell(float x) const {
    // Truncation makes the cells at zero twice as wide, which is harmless.
    return static_cast<std::int32_t>(std::max(-farthest_cell, std::min(farthest_cell, x * cells_per_metre)));
}

std::uint32_t CircleGrid::Level::bucket(std::int32_t column, std::int32_t row) const {
    // The golden ratio spreads the starts of the rows evenly over a table of any size.
    const std::uint32_t turn = static_cast<std::uint32_t>(row) * 0x9e3779b9U;
    const auto start = static_cast<std::uint32_t>(turn * (std::uint64_t{mask} + 1) >> 32);
    return (start + static_cast<std::uint32_t>(column)) & mask;
}

template <class Visit>
void CircleGrid::Level::search(const Circle& circle, std::int32_t min_row, const Visit& visit) const {
    const auto scan = [&](std::uint32_t first, std::uint32_t end, std::int32_t low_row, std::int32_t high_row) {
        for (const Entry& entry : std::span(entries).subspan(first, end - first)) {
            if (touch(circle, entry.circle) && entry.row >= low_row && entry.row <= high_row) {
                visit(entry);
            }
        }
    };
    const float reach = (circle.radius + largest) * radius_tolerance;
    const std::int32_t left = cell(circle.center.x - reach);
    const std::int32_t right = cell(circle.center.x + reach);
    const std::int32_t low = std::max(cell(circle.center.z - reach), min_row);
    const std::int32_t high = cell(circle.center.z + reach);
    if (std::cmp_greater_equal(std::max(high - low, right - left), count)) {
        scan(0, count, low, high);
        return;
    }
    for (std::int32_t row = low; row <= high; ++row) {
        const std::uint32_t first = bucket(left, row);
        const std::uint32_t last = bucket(right, row);
        if (first <= last) {
            scan(starts[first], starts[last + 1], row, row);
        } else {
            scan(starts[first], count, row, row);
            scan(0, starts[last + 1], row, row);
        }
    }
}

void CircleGrid::build(std::span<const Circle> circles) {
    const auto level_for = [&](const Circle& circle) -> Level& {
        return levels_[level_of(circle.radius, levels_.size())];
    };
    for (Level& level : levels_) {
        level.count = 0;
        level.largest = min_radius;
    }
    for (const Circle& circle : circles) {
        Level& level = level_for(circle);
        level.count += 1;
        level.largest = std::max(level.largest, circle.radius);
    }
    for (Level& level : levels_) {
        level.cells_per_metre = 0.5f / level.largest;
        level.mask = std::bit_ceil(4 * level.count) - 1;
        level.starts.assign(level.mask + 2, 0);
        level.entries.resize(level.count);
    }

    // A counting sort. Each bucket is filled from its end, which leaves `starts` at its beginning.
    buckets_.resize(circles.size());
    for (std::size_t i = 0; i < circles.size(); ++i) {
        Level& level = level_for(circles[i]);
        buckets_[i] = level.bucket(level.cell(circles[i].center.x), level.cell(circles[i].center.z));
        level.starts[buckets_[i]] += 1;
    }
    for (Level& level : levels_) {
        std::partial_sum(level.starts.begin(), level.starts.end(), level.starts.begin());
    }
    for (std::size_t i = 0; i < circles.size(); ++i) {
        Level& level = level_for(circles[i]);
        level.entries[--level.starts[buckets_[i]]] = {circles[i], level.cell(circles[i].center.z)};
    }
}

void CircleGrid::find_near(const Circle& circle, std::vector<std::uint32_t>& items) const {
    for (const Level& level : levels_) {
        if (level.count > 0) {
            level.search(circle, any_row, [&](const Entry& entry) { items.push_back(entry.circle.item); });
        }
    }
}

// A pair is found by its larger circle or, within a level, by the one in the earlier row or place.
void CircleGrid::find_pairs(std::size_t first, std::size_t end, std::vector<Pair>& pairs) const {
    std::size_t before = 0;
    for (std::size_t own = 0; own < levels_.size(); before += levels_[own++].count) {
        const Level& level = levels_[own];
        for (std::size_t i = std::max(first, before); i < std::min(end, before + level.count); ++i) {
            const Entry& entry = level.entries[i - before];
            const auto keep = [&](const Entry& other) { pairs.emplace_back(entry.circle.item, other.circle.item); };
            level.search(entry.circle, entry.row, [&](const Entry& other) {
                if (other.row > entry.row || &other > &entry) {
                    keep(other);
                }
            });
            for (std::size_t finer = 0; before > 0 && finer < own; ++finer) {
                if (levels_[finer].count > 0) {
                    levels_[finer].search(entry.circle, any_row, keep);
                }
            }
        }
    }
}

} // namespace crumple::arcade
