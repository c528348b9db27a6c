// Steady cornering on one circle at rising speeds, after ISO 4138.
#include "core/elementary.hpp"
#include "core/error.hpp"
#include "models/vehicle/surfaces.hpp"
#include "tools/maneuver/procedures.hpp"
#include "tools/maneuver/signal.hpp"

#include <fmt/format.h>

namespace crumple::maneuver {
namespace {

constexpr float g = standard_gravity;
constexpr float time_at_each_speed = 10; // s
constexpr float measuring_time = 2;      // s, at the end of that
constexpr float lane_margin = 0.5f;      // m either side of the circle

PathDriver round_to_the_right(float radius) {
    constexpr int count = 360;
    // The driver's arcs touch the sides of this polygon. It gets no grip limit, since the test is to find that.
    const float to_corner = radius / math::cos(pi / count);
    PathDriver path{.loop = true, .lateral_acceleration = 100, .acceleration = 1};
    for (int i = 0; i < count; ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / count;
        path.points.push_back({to_corner * math::cos(angle) - radius, 0, to_corner * math::sin(angle)});
    }
    return path;
}

/// What went wrong, unless it held the path's speed on the circle.
Result<LossOfControl> hold(Rig& rig, const PathDriver& path, float radius) {
    CRUMPLE_TRY(rig.follow(path));
    const float end =
        rig.now().time + time_at_each_speed + std::max(path.speed - rig.now().speed, 0.0f) / path.acceleration;
    float strayed = 0;
    while (rig.now().time < end) {
        CRUMPLE_TRY(rig.step_driven());
        if (rig.loss_of_control()) {
            return rig.loss_of_control();
        }
        if (rig.now().time > end - measuring_time) {
            strayed = std::max(strayed, std::abs(length({rig.now().sideways - radius, 0, rig.now().forward}) - radius));
        }
    }
    if (strayed > lane_margin) {
        return LossOfControl("left the circle");
    }
    const bool too_slow = recent_mean(rig.samples(), measuring_time).speed < 0.98f * path.speed;
    return too_slow ? LossOfControl("ran out of power or traction") : std::nullopt;
}

/// Degrees for each g, over the points up to `most`. The fitted line is added to the chart.
std::optional<float> gradient(plot::Chart& chart, float most) {
    std::vector<Vec2> points = chart.series[0].points;
    std::erase_if(points, [&](Vec2 point) { return point.x > most; });
    const std::optional<std::vector<double>> line = fit_polynomial(points, 1);
    if (!line) {
        return {};
    }
    const auto at = [&](float x) { return Vec2{x, static_cast<float>((*line)[0] + (*line)[1] * x)}; };
    chart.series.push_back({fmt::format("{:.2f} °/g, fitted up to {:.2f} g", (*line)[1], points.back().x),
                            {at(0), at(chart.series[0].points.back().x)},
                            plot::Mark::dashes});
    return static_cast<float>((*line)[1]);
}

} // namespace

Result<Report> circle(Rig& rig, const Setup& setup) {
    constexpr float max_cornering = 6 * g;
    constexpr int refinements = 3;
    const float radius = *setup.radius;
    PathDriver path = round_to_the_right(radius);

    // After each failure it goes back to the last speed that it held, and tries half the step.
    std::vector<Sample> held;
    LossOfControl limit;
    float reached = 0;
    float rise = 0.05f * g * vehicle::grip_of(setup.surface).friction;
    for (int failures = 0; failures <= refinements && reached < max_cornering;) {
        const Rig::Checkpoint before = rig.checkpoint();
        path.speed = std::min(std::sqrt((reached + rise) * radius), 200.0f);
        path.acceleration = std::clamp(rise, 0.1f, 1.0f);
        CRUMPLE_TRY_ASSIGN(const LossOfControl loss_of_control, hold(rig, path, radius));
        if (!loss_of_control) {
            held.push_back(recent_mean(rig.samples(), measuring_time));
            reached += rise;
        } else {
            CRUMPLE_TRY(rig.rewind_to(before));
            limit = loss_of_control;
            rise /= 2;
            ++failures;
        }
    }
    if (held.empty()) {
        return fail(ErrorCode::range, "radius", "the vehicle cannot drive round a circle of {} m; try a wider one",
                    radius);
    }

    const auto over_cornering = [&](float Sample::* channel) {
        return chart(held, &Sample::lateral_acceleration, channel, "Steady", plot::Mark::dots);
    };
    // Each point is taken against the curvature that was really driven.
    plot::Chart understeer = over_cornering(&Sample::steer_angle);
    understeer.y.quantity = "Steering beyond Ackermann's angle";
    for (std::size_t i = 0; i < held.size(); ++i) {
        understeer.series[0].points[i].y -= degrees(math::atan(rig.wheelbase() * held[i].yaw_rate / held[i].speed));
    }
    plot::Chart roll = over_cornering(&Sample::roll);
    const Sample& last = held.back();
    const float linear_range = std::min(0.31f, last.lateral_acceleration / g / 2);
    Report report{
        .metrics{{"understeer_gradient_deg_g", "Understeer gradient", "°/g", 2, gradient(understeer, linear_range)},
                 {"roll_gradient_deg_g", "Roll gradient", "°/g", 2, gradient(roll, linear_range)},
                 {"max_lateral_g", "Greatest lateral acceleration", "g", 2, last.lateral_acceleration / g},
                 {"max_speed_kmh", "Speed there", "km/h", 1, last.speed * kmh}},
        .notes{limit ? fmt::format("A little faster, it {}.", *limit) : "The test ended before the limit."},
        .samples = held};
    report.figure.charts = {understeer, roll, over_cornering(&Sample::sideslip), over_cornering(&Sample::throttle)};
    return report;
}

} // namespace crumple::maneuver
