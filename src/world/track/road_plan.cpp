#include "world/track/road_plan.hpp"

#include <limits>

namespace crumple::world {
namespace {

constexpr float no_road = -std::numeric_limits<float>::infinity();
constexpr float half_lane = 1.5f;     // m
constexpr float far_enough = 20;      // m that it looks along the road, or across it
constexpr float steepest_road = 0.3f; // by which a road rises from one cell to the next
constexpr int headings = 72;

Vec3 turned_level(Vec3 way, int steps) {
    return rotation_about({0, 1, 0}, 2 * pi * static_cast<float>(steps) / headings) * way;
}
Vec3 level_way(Vec3 from, Vec3 to) { return normalized(scaled(to - from, {1, 0, 1}), {0, 0, 1}); }

/// Appends the right-hand lane of a road, and the turn at its end.
void add_leg(std::span<const Vec3> middle, float half_width, std::vector<Vec3>& lap) {
    constexpr float swing_length = 40; // m in which it moves out to the edge, before and after a turn
    constexpr int points_in_turn = 6;
    const float radius = half_width - 1.5f * half_lane;
    constexpr float lean = 0.6f; // m towards where it turns in, since a car comes out of the turn wide
    Vec3 right;
    for (std::size_t i = 0; i < middle.size(); ++i) {
        const Vec3 way = level_way(middle[std::max<std::size_t>(i, 1) - 1], middle[std::min(i + 1, middle.size() - 1)]);
        const float to_start = length(middle[i] - middle.front());
        const float to_end = length(middle[i] - middle.back());
        const float t = std::min(std::min(to_start, to_end) / swing_length, 1.0f);
        right = {-way.z, 0, way.x};
        lap.push_back(middle[i] +
                      right * mix(radius + (to_end < to_start ? lean : -lean), half_width / 2, t * t * (3 - 2 * t)));
    }
    for (int i = 1; i < points_in_turn; ++i) {
        lap.push_back(middle.back() + right * lean + turned_level(right * radius, i * headings / (2 * points_in_turn)));
    }
}

} // namespace

RoadPlan::RoadPlan(std::span<const Face> road) {
    for (const auto& [a, b, c] : road) {
        bounds_ = merged(merged(merged(bounds_, a), b), c);
    }
    const Vec3 size = bounds_.max - bounds_.min;
    cell_ = std::max(std::max(size.x, size.z) / 2000, 1.0f);
    columns_ = static_cast<std::size_t>(size.x / cell_) + 1;
    heights_.assign(columns_ * (static_cast<std::size_t>(size.z / cell_) + 1), no_road);
    for (const Face& face : road) {
        mark(face);
    }
}

inline std::size_t RoadPlan::index_inside(float x, float z) const {
    // By way of a signed integer, which is one instruction.
    const auto cells = [&](float length) {
        return static_cast<std::size_t>(static_cast<std::int32_t>(length / cell_));
    };
    return cells(z - bounds_.min.z) * columns_ + cells(x - bounds_.min.x);
}

inline std::size_t RoadPlan::index(Vec3 place) const {
    return index_inside(std::clamp(place.x, bounds_.min.x, bounds_.max.x),
                        std::clamp(place.z, bounds_.min.z, bounds_.max.z));
}

inline float RoadPlan::height(Vec3 place) const {
    const bool is_inside =
        place.x >= bounds_.min.x && place.x <= bounds_.max.x && place.z >= bounds_.min.z && place.z <= bounds_.max.z;
    return is_inside ? heights_[index_inside(place.x, place.z)] : no_road;
}

// Every cell that the face touches counts, so painted lines leave no gaps. The lowest face wins, so a road goes on
// under a gantry or a roof.
void RoadPlan::mark(const Face& face) {
    const auto& [a, b, c] = face;
    const auto steps = [&](Vec3 span) { return std::ceil(2 * length(span) / cell_) + 1; };
    const float rows = std::max(steps(b - a), steps(c - a));
    for (int row = 0; static_cast<float>(row) <= rows; ++row) {
        const Vec3 left = mix(a, b, static_cast<float>(row) / rows);
        const Vec3 right = mix(a, c, static_cast<float>(row) / rows);
        const float points = steps(right - left);
        for (int point = 0; static_cast<float>(point) <= points; ++point) {
            const Vec3 place = mix(left, right, static_cast<float>(point) / points);
            constexpr float headroom = 2; // m
            float& held = heights_[index(place)];
            held = std::abs(place.y - held) < headroom || held == no_road ? std::max(held, place.y)
                                                                          : std::min(held, place.y);
        }
    }
}

std::vector<Vec3> RoadPlan::places(std::size_t most) const {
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

void RoadPlan::keep_clear(const std::function<bool(Vec3 center)>& is_taken) {
    for (const Vec3 place : places(heights_.size() + 1)) {
        if (is_taken(place + Vec3{0, steepest_road * cell_ + clearance().y, 0})) {
            heights_[index(place)] = no_road;
        }
    }
}

Vec3 RoadPlan::follow(Vec3 from, Vec3 way, float most, float half_width) const {
    const Vec3 side = Vec3{way.z, 0, -way.x} * half_width;
    for (int step = 0; static_cast<float>(step) * cell_ < most; ++step) {
        const Vec3 next = from + way * cell_;
        const auto goes_on = [&](Vec3 place) { return std::abs(height(place) - from.y) < steepest_road * cell_; };
        if (!goes_on(next) || !goes_on(next + side) || !goes_on(next - side)) {
            break;
        }
        from = {next.x, height(next), next.z};
    }
    return from;
}

Vec3 RoadPlan::centered(Vec3 place, Vec3 way) const {
    const Vec3 side{way.z, 0, -way.x};
    return mix(follow(place, side, far_enough), follow(place, -side, far_enough), 0.5f);
}

std::optional<Straight> RoadPlan::longest_straight(const std::function<bool(const Straight&)>& accept) const {
    constexpr float shortest = 6;  // m
    constexpr float longest = 300; // m. No start needs more.
    const auto size = [](const Straight& straight) { return length(straight.end - straight.start); };
    std::vector<Straight> found;
    const std::vector<Vec3> starts = places(1500);
    for (int i = 0; i < headings; ++i) {
        const Vec3 way = turned_level({0, 0, 1}, i);
        for (const Vec3 place : starts) {
            if (const Straight run{place, follow(place, way, longest, half_lane)}; size(run) >= shortest) {
                found.push_back(run);
            }
        }
    }
    std::ranges::stable_sort(found, std::greater{}, size);
    for (const Straight& run : found) {
        // The longest line crosses the road from one edge to the other, and ends in a bend.
        const Vec3 way = level_way(run.start, run.end);
        const auto middle_at = [&](float metres) { return centered(follow(run.start, way, metres), way); };
        const Straight straight{middle_at(std::min(size(run) / 3, 20.0f)), middle_at(0.7f * size(run))};
        if (accept(straight)) {
            return straight;
        }
    }
    return std::nullopt;
}

Vec3 RoadPlan::onwards(Vec3 place, Vec3 way) const {
    Vec3 sum = way * 1e-3f;
    for (int i = -headings / 5; i <= headings / 5; ++i) {
        const Vec3 tried = turned_level(way, i);
        sum += tried * square(length_squared(follow(place, tried, far_enough, half_lane) - place));
    }
    return normalized(sum);
}

// The grid makes the middle jump by half a cell.
void RoadPlan::smooth(Line& line) const {
    constexpr int passes = 6;
    const std::size_t count = line.points.size();
    const std::size_t ends = line.is_closed ? 0 : 1;
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<Vec3> rough = line.points;
        for (std::size_t i = ends; i + ends < count; ++i) {
            const Vec3 before = rough[(i + count - 1) % count];
            const Vec3 after = rough[(i + 1) % count];
            line.points[i] = pass == 0 ? centered(rough[i], level_way(before, after))
                                       : mix(rough[i], mix(before, after, 0.5f), 0.5f);
        }
    }
}

RoadPlan::Line RoadPlan::trace(Vec3 start, Vec3 way) const {
    constexpr std::size_t most_points = 20'000;
    constexpr std::size_t longest_turn = 16; // points
    const float spacing = 4 * cell_;
    std::vector<Vec3> points{start};
    std::size_t open = 1; // How many lead to where the road last went on for a good way.
    while (points.size() < most_points) {
        way = onwards(points.back(), way);
        const float ahead = length(follow(points.back(), way, far_enough) - points.back());
        if (ahead < spacing) {
            break;
        }
        const Vec3 next = centered(follow(points.back(), way, spacing), way);
        // At the end of a wide road it may have turned round by itself.
        const std::span recent = std::span(points).last(std::min(points.size(), longest_turn));
        const auto met =
            std::ranges::find_if(recent, [&](Vec3 point) { return length(point - next) < 0.6f * spacing; });
        if (met != recent.end()) {
            open = std::min(open, points.size() - static_cast<std::size_t>(recent.end() - met) + 1);
            break;
        }
        open = ahead > 0.9f * far_enough ? points.size() : open;
        points.push_back(next);
        if (points.size() > longest_turn && length(next - start) < 1.5f * spacing) {
            return {std::move(points), true};
        }
    }
    points.resize(open);
    return {std::move(points)};
}

float RoadPlan::usual_half_width(std::span<const Vec3> middle) const {
    std::vector<float> widths;
    for (std::size_t i = 0; i + 1 < middle.size(); ++i) {
        const Vec3 side = turned_level(level_way(middle[i], middle[i + 1]), headings / 4);
        widths.push_back(length(follow(middle[i], side, far_enough) - follow(middle[i], -side, far_enough)));
    }
    std::ranges::sort(widths);
    return widths.empty() ? 0 : widths[widths.size() / 4] / 2;
}

std::vector<Vec3> RoadPlan::lap(const Straight& straight) const {
    constexpr float least_half_width = 7; // m, for a car to turn round
    const Vec3 way = level_way(straight.start, straight.end);
    Line line = trace(straight.start, way);
    if (line.is_closed) {
        smooth(line);
        return line.points;
    }
    const std::vector<Vec3> behind = trace(straight.start, -way).points;
    line.points.insert(line.points.begin(), behind.rbegin(), behind.rend() - 1);
    smooth(line);
    const float half_width = usual_half_width(line.points);
    std::vector<Vec3> lap;
    if (half_width >= least_half_width) {
        add_leg(line.points, half_width, lap);
        std::ranges::reverse(line.points);
        add_leg(line.points, half_width, lap);
        std::ranges::rotate(lap, lap.begin() + std::ssize(behind) - 1);
    }
    return lap;
}

} // namespace crumple::world
