#include "models/driver/route.hpp"

#include "core/elementary.hpp"
#include "core/error.hpp"
#include "core/vector.hpp"
#include "platform/processor.hpp"

#include <limits>

namespace crumple::driver {
namespace {

constexpr std::size_t max_points = 1'000'000;
constexpr float min_spacing = 0.01f; // m

/// The points in the level plane, without repeats.
std::vector<Vec3> distinct_points(const PathDriver& path) {
    std::vector<Vec3> points;
    for (const Vec3 point : path.points) {
        if (points.empty() || length(level(point) - points.back()) >= min_spacing) {
            points.push_back(level(point));
        }
    }
    while (path.loop && points.size() > 1 && length(points.back() - points.front()) < min_spacing) {
        points.pop_back();
    }
    return points;
}

/// An arc that touches both legs at `setback` from their corner. It has the radius setback / tan(turn / 2), and passes
/// setback × tan(turn / 4) inside the corner.
struct Fillet {
    float setback = 0, length = 0, turn = 0;
};

Fillet fillet(Vec3 in, Vec3 out, float cut, float tightest_radius) {
    const float turn = wrapped(heading_of(out) - heading_of(in));
    const float angle = std::clamp(std::abs(turn), 1e-6f, pi - 0.01f);
    const float half_tangent = math::tan(angle / 2);
    // To round a hairpin at the tightest radius would leave out most of it, so the car swings wide there instead.
    const float drivable = tightest_radius * std::min(half_tangent, 1.2f);
    const float space = std::min(length(in), length(out)) / 2;
    const float setback = std::min(std::max(cut / math::tan(angle / 4), drivable), space);
    return {setback, setback / half_tangent * angle, turn};
}

} // namespace

Status check_path(const PathDriver& path) {
    if (path.points.size() > max_points) {
        return fail(ErrorCode::capacity, "points", "has {} points, and the limit is {}", path.points.size(),
                    max_points);
    }
    if (path.target && path.points.empty()) {
        return {};
    }
    const std::size_t needed = path.loop ? 3 : 2;
    if (const std::size_t count = distinct_points(path).size(); count < needed) {
        return fail(ErrorCode::range, "points", "{} needs at least {} points that differ in x or z, and this has {}",
                    path.loop ? "a loop" : "a path", needed, count);
    }
    return {};
}

float heading_of(Vec3 direction) { return math::atan2(direction.x, direction.z); }
Vec3 direction_of(float heading) { return {math::sin(heading), 0, math::cos(heading)}; }
Vec3 turned(Vec3 direction, float angle) {
    return direction * math::cos(angle) + left_of(direction) * math::sin(angle);
}
float wrapped(float angle) { return angle - 2 * pi * std::round(angle / (2 * pi)); }

RoutePoint Route::Arc::place(float along) const {
    const float half_turn = curvature * along / 2;
    const float x = square(half_turn);
    const bool is_slight = x < 0.04f; // The series are then exact to the last digit.
    const float sinc = is_slight ? 1 - x * (1.0f / 6 - x * (1.0f / 120)) : math::sin(half_turn) / half_turn;
    const float cosine = is_slight ? 1 - x * (0.5f - x * (1.0f / 24 - x * (1.0f / 720))) : math::cos(half_turn);
    const auto turned_by_half = [&](Vec3 way) { return way * cosine + left_of(way) * (sinc * half_turn); };
    const Vec3 chord = turned_by_half(from.direction);
    return {from.position + chord * (along * sinc), from.heading + 2 * half_turn, turned_by_half(chord)};
}

float Route::Plan::speed(float rest) const {
    return std::min(top_speed, std::sqrt(square(exit_speed) + 2 * braking * std::max(rest, 0.0f)));
}

Route::Route(const PathDriver& path, float tightest_radius, float most_cornering) : loop_(path.loop) {
    const std::vector<Vec3> points = distinct_points(path);
    const std::size_t count = points.size();
    const std::size_t legs = loop_ ? count : count - 1;
    const auto leg = [&](std::size_t i) { return points[(i + 1) % count] - points[i % count]; };
    const auto fillet_after = [&](std::size_t i) {
        return loop_ || i + 1 < legs ? fillet(leg(i), leg(i + 1), path.corner_cut, tightest_radius) : Fillet{};
    };

    Fillet behind = fillet_after(legs - 1);
    for (std::size_t i = 0; i < legs; ++i) {
        const Fillet ahead = fillet_after(i);
        const float span = crumple::length(leg(i));
        const auto at = [&](float along) {
            return RoutePoint{points[i] + leg(i) * (along / span), heading_of(leg(i)), leg(i) / span};
        };
        add(at(behind.setback), span - behind.setback - ahead.setback, 0);
        add(at(span - ahead.setback), ahead.length, ahead.turn);
        behind = ahead;
    }
    constexpr float unlimited_speed = 2000; // m/s
    const float lateral = std::min(path.lateral_acceleration, most_cornering);
    plan_speeds(&Arc::cruising, path.speed, lateral, path.braking, tightest_radius);
    plan_speeds(&Arc::flat_out, unlimited_speed, lateral, path.braking, tightest_radius);
}

void Route::add(const RoutePoint& from, float length, float turn) {
    if (length > 1e-6f) {
        arcs_.push_back({from, length, length_, turn_, turn / length});
        length_ += length;
        turn_ += turn;
    }
}

void Route::plan_speeds(Plan Arc::* which, float top_speed, float lateral, float braking, float tightest_radius) {
    constexpr float shortest_bend = 4; // m. A car does not follow wiggles shorter than itself.
    // Backwards, from the stop at the end. A loop has none, so a second lap carries its first corners round.
    float speed_ahead = loop_ ? top_speed : 0;
    for (int lap = 0; lap < (loop_ ? 2 : 1); ++lap) {
        for (std::size_t i = arcs_.size(); i-- > 0;) {
            Arc& arc = arcs_[i];
            const float mean =
                curvature(arc.start + arc.length / 2, std::max(arc.length, shortest_bend), static_cast<Bookmark>(i));
            const float bend = std::clamp(std::abs(mean), 1e-9f, 1 / tightest_radius);
            // It has no lock to spare in a bend that is tighter still, so it keeps the tyres from running wide.
            const float share = std::abs(mean) * tightest_radius > 1.05f ? 0.5f : 1;
            Plan& plan = arc.*which;
            plan = {std::min(top_speed, std::sqrt(share * lateral / bend)), speed_ahead, braking};
            // Braking gets what cornering leaves of the friction ellipse.
            const float cornering = square(plan.speed(arc.length)) * bend / lateral;
            plan.braking *= std::sqrt(std::max(1 - square(cornering), 0.1f));
            speed_ahead = plan.speed(arc.length);
        }
    }
}

double Route::on_route(double distance) const {
    if (distance >= 0 && distance < length_) {
        return distance;
    }
    return std::clamp(loop_ ? distance - length_ * std::floor(distance / length_) : distance, 0.0, length_);
}

Bookmark Route::bookmark(double distance, Bookmark near) const {
    constexpr int most_steps = 12;
    for (int step = 0; step < most_steps && near < arcs_.size(); ++step) {
        if (distance < arcs_[near].start) {
            --near;
        } else if (near + 1 < arcs_.size() && distance >= arcs_[near + 1].start) {
            ++near;
        } else {
            return near;
        }
    }
    return static_cast<Bookmark>(std::ranges::upper_bound(arcs_, distance, {}, &Arc::start) - arcs_.begin() - 1);
}

void Route::prefetch(Bookmark near) const {
    const std::size_t first = std::min<std::size_t>(std::max(near, 1U) - 1, arcs_.size());
    crumple::prefetch(std::as_bytes(std::span(arcs_).subspan(first, std::min<std::size_t>(arcs_.size() - first, 4))));
}

double Route::turned(double distance, Bookmark near) const {
    const double here = on_route(distance);
    const double laps = loop_ && here != distance ? std::round((distance - here) / length_) : 0;
    const Arc& arc = arcs_[bookmark(here, near)];
    return laps * turn_ + arc.turned + arc.curvature * (here - arc.start);
}

RoutePoint Route::place(double distance, Bookmark near) const {
    const double here = on_route(distance);
    const Arc& arc = arcs_[bookmark(here, near)];
    return arc.place(static_cast<float>(here - arc.start));
}

float Route::curvature(double distance, float stretch, Bookmark near) const {
    return static_cast<float>(turned(distance + stretch / 2, near) - turned(distance - stretch / 2, near)) / stretch;
}

float Route::speed(double distance, Bookmark near, float share) const {
    const double here = on_route(distance);
    const Arc& arc = arcs_[bookmark(here, near)];
    const float rest = arc.length - static_cast<float>(here - arc.start);
    const float dry = arc.cruising.speed(rest);
    return share < 1 ? std::min(dry, std::sqrt(share) * arc.flat_out.speed(rest)) : dry;
}

double Route::entry(Vec3 position, float heading) const {
    // m. What it costs to join facing the wrong way, and at the very end.
    constexpr float turning_round = 4;
    constexpr float skipping_all = 8;
    double best = 0;
    float smallest = std::numeric_limits<float>::infinity();
    for (const Arc& arc : arcs_) {
        const RoutePoint middle = arc.place(arc.length / 2);
        const float past_middle = dot(position - middle.position, middle.direction);
        const float along = std::clamp(arc.length / 2 + past_middle, 0.0f, arc.length);
        const RoutePoint near = arc.place(along);
        const float cost = crumple::length(level(position) - near.position) +
                           turning_round * (1 - math::cos(near.heading - heading)) / 2 +
                           (loop_ ? 0 : skipping_all * static_cast<float>((arc.start + along) / length_));
        if (cost < smallest) {
            smallest = cost;
            best = arc.start + along;
        }
    }
    return best;
}

} // namespace crumple::driver
