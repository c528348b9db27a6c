#include "road_plan.hpp"

#include <limits>
#include <vector>

namespace crumple::play {
namespace {

constexpr float no_road = -std::numeric_limits<float>::infinity();
constexpr float longest = 300; // m. No start needs more.

/// The height of the road on a grid.
class Plan {
public:
    explicit Plan(std::span<const Face> road) {
        for (const auto& [a, b, c] : road) {
            bounds_ = merged(merged(merged(bounds_, a), b), c);
        }
        const Vec3 size = bounds_.max - bounds_.min;
        cell_ = std::max(std::max(size.x, size.z) / 1000, 1.0f);
        columns_ = static_cast<std::size_t>(size.x / cell_) + 1;
        heights_.assign(columns_ * (static_cast<std::size_t>(size.z / cell_) + 1), no_road);
        for (const Face& face : road) {
            mark(face);
        }
    }

    /// Up to `most` places on the road, evenly spread.
    std::vector<Vec3> places(std::size_t most) const {
        const std::size_t count = heights_.size() - std::ranges::count(heights_, no_road);
        std::vector<Vec3> found;
        for (std::size_t i = 0, seen = 0; i < heights_.size(); ++i) {
            if (heights_[i] != no_road && seen++ % (count / most + 1) == 0) {
                const std::size_t row = i / columns_;
                found.push_back({bounds_.min.x + (static_cast<float>(i % columns_) + 0.5f) * cell_, heights_[i],
                                 bounds_.min.z + (static_cast<float>(row) + 0.5f) * cell_});
            }
        }
        return found;
    }

    /// As far from `from` as the road goes on without a step, over `half_width` to each side.
    Vec3 follow(Vec3 from, Vec3 way, float most, float half_width = 0) const {
        const Vec3 side = Vec3{way.z, 0, -way.x} * half_width;
        for (int step = 0; static_cast<float>(step) * cell_ < most; ++step) {
            const Vec3 next = from + way * cell_;
            const auto goes_on = [&](Vec3 place) { return std::abs(height(place) - from.y) < 0.3f * cell_; };
            if (!goes_on(next) || !goes_on(next + side) || !goes_on(next - side)) {
                break;
            }
            from = {next.x, height(next), next.z};
        }
        return from;
    }

    Vec3 centered(Vec3 place, Vec3 way) const {
        constexpr float widest = 20; // m
        const Vec3 side{way.z, 0, -way.x};
        return mix(follow(place, side, widest), follow(place, -side, widest), 0.5f);
    }

private:
    std::size_t index(Vec3 place) const {
        const Vec3 cells = (clamp(place, bounds_.min, bounds_.max) - bounds_.min) / cell_;
        return static_cast<std::size_t>(cells.z) * columns_ + static_cast<std::size_t>(cells.x);
    }

    float height(Vec3 place) const {
        const bool is_inside = place.x >= bounds_.min.x && place.x <= bounds_.max.x && place.z >= bounds_.min.z &&
                               place.z <= bounds_.max.z;
        return is_inside ? heights_[index(place)] : no_road;
    }

    /// Every cell that the face touches counts, so painted lines leave no gaps.
    void mark(const Face& face) {
        const auto& [a, b, c] = face;
        const auto steps = [&](Vec3 span) { return std::ceil(2 * length(span) / cell_) + 1; };
        const float rows = std::max(steps(b - a), steps(c - a));
        for (int row = 0; static_cast<float>(row) <= rows; ++row) {
            const Vec3 left = mix(a, b, static_cast<float>(row) / rows);
            const Vec3 right = mix(a, c, static_cast<float>(row) / rows);
            const float points = steps(right - left);
            for (int point = 0; static_cast<float>(point) <= points; ++point) {
                const Vec3 place = mix(left, right, static_cast<float>(point) / points);
                heights_[index(place)] = std::max(heights_[index(place)], place.y);
            }
        }
    }

    Bounds bounds_;
    float cell_ = 1;
    std::size_t columns_ = 0;
    std::vector<float> heights_;
};

} // namespace

std::optional<Straight> longest_straight(std::span<const Face> road,
                                         const std::function<bool(const Straight&)>& accept) {
    constexpr int headings = 72;
    constexpr float half_width = 1.5f; // m
    constexpr float shortest = 6;      // m
    if (road.empty()) {
        return std::nullopt;
    }
    const Plan plan(road);
    const auto size = [](const Straight& straight) { return length(straight.end - straight.start); };
    std::vector<Straight> found;
    for (const Vec3 place : plan.places(1500)) {
        for (int i = 0; i < headings; ++i) {
            const float angle = 2 * pi * static_cast<float>(i) / headings;
            const Straight run{place, plan.follow(place, {std::sin(angle), 0, std::cos(angle)}, longest, half_width)};
            if (size(run) >= shortest) {
                found.push_back(run);
            }
        }
    }
    std::ranges::stable_sort(found, std::greater{}, size);
    for (const Straight& run : found) {
        // The longest line crosses the road from one edge to the other, and ends in a bend.
        const Vec3 way = normalized(scaled(run.end - run.start, {1, 0, 1}));
        const auto middle_at = [&](float metres) { return plan.centered(plan.follow(run.start, way, metres), way); };
        const Straight straight{middle_at(std::min(size(run) / 3, 20.0f)), middle_at(0.7f * size(run))};
        if (accept(straight)) {
            return straight;
        }
    }
    return std::nullopt;
}

} // namespace crumple::play
