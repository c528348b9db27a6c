// The response to a step in steering, after ISO 7401.
#include "core/error.hpp"
#include "models/vehicle/surfaces.hpp"
#include "tools/maneuver/procedures.hpp"
#include "tools/maneuver/signal.hpp"

#include <fmt/format.h>

namespace crumple::maneuver {
namespace {

// In seconds.
constexpr float run_up_time = 8;
constexpr float lead_time = 0.5f;
constexpr float turning_time = 0.1f;
constexpr float holding_time = 6;
constexpr float plotted_time = 3;

/// The steady state that the step leads to, or none if the car loses control.
Result<std::optional<Sample>> apply_step(Rig& rig, float speed, float angle) {
    while (rig.now().time < lead_time + holding_time) {
        const float share = std::clamp((rig.now().time + rig.dt() - lead_time) / turning_time, 0.0f, 1.0f);
        CRUMPLE_TRY(rig.step(rig.cruise(speed), angle * share));
        if (rig.loss_of_control()) {
            return std::optional<Sample>();
        }
    }
    return std::optional(recent_mean(rig.samples(), 1));
}

/// Tries steps from the same start until one corners at `wanted`, and leaves the rig with the record of the last.
Result<std::optional<Sample>> find_step(Rig& rig, float speed, float wanted) {
    constexpr int tries = 12;
    const Rig::Checkpoint start = rig.checkpoint();
    float angle = 0.5f * wanted * rig.wheelbase() / square(speed);
    std::optional<Sample> steady;
    const auto is_found = [&] { return steady && std::abs(steady->lateral_acceleration / wanted - 1) < 0.005f; };
    for (int i = 0; i < tries && !is_found(); ++i) {
        CRUMPLE_TRY(rig.rewind_to(start));
        CRUMPLE_TRY_ASSIGN(steady, apply_step(rig, speed, angle));
        angle *= steady ? std::min(wanted / std::max(steady->lateral_acceleration, 1e-3f), 3.0f) : 0.5f;
    }
    return steady;
}

} // namespace

Result<Report> step_steer(Rig& rig, const Setup& setup) {
    const float wanted = 4 * vehicle::grip_of(setup.surface).friction; // m/s²
    const float speed = *setup.speed;
    CRUMPLE_TRY(rig.launch(speed));
    while (rig.now().time < run_up_time) {
        CRUMPLE_TRY(rig.step_straight(rig.cruise(speed)));
    }
    rig.restart_record();
    CRUMPLE_TRY_ASSIGN(const std::optional<Sample> steady, find_step(rig, speed, wanted));
    if (!steady || steady->yaw_rate <= 0 || steady->steer_angle <= 0) {
        return fail(ErrorCode::range, "speed", "the vehicle finds no steady turn at {:.4g} km/h; try a lower speed",
                    speed * kmh);
    }

    // Times count from when the steering is half way.
    const std::vector<Sample>& run = rig.samples();
    const auto time_to = [&](float Sample::* channel, float share) {
        return crossing(run, channel, *steady.*channel * share).value_or(run.back()).time;
    };
    const float origin = time_to(&Sample::steer_angle, 0.5f);
    const Sample& greatest = peak(run, &Sample::yaw_rate);
    const float overshoot = 100 * (greatest.yaw_rate / steady->yaw_rate - 1);
    Report report{
        .metrics{
            {"steer_deg", "Steering angle at the wheels", "°", 2, degrees(steady->steer_angle)},
            {"lateral_g", "Steady lateral acceleration", "g", 2, steady->lateral_acceleration / standard_gravity},
            {"yaw_gain_1_s", "Yaw rate over that angle", "1/s", 2, steady->yaw_rate / steady->steer_angle},
            {"yaw_response_time_s", "Time to 90% of the yaw rate", "s", 3, time_to(&Sample::yaw_rate, 0.9f) - origin},
            {"yaw_peak_time_s", "Time to its peak", "s", 3,
             overshoot > 1 ? std::optional(greatest.time - origin) : std::nullopt},
            {"yaw_overshoot_percent", "Its overshoot", "%", 1, overshoot},
            {"lateral_response_time_s", "Time to 90% of the acceleration", "s", 3,
             time_to(&Sample::lateral_acceleration, 0.9f) - origin},
            {"sideslip_deg", "Steady sideslip", "°", 2, degrees(steady->sideslip)}},
        .samples = run};
    if (std::abs(steady->speed / speed - 1) > 0.02f) {
        report.notes.push_back(fmt::format("It held only {:.1f} km/h.", steady->speed * kmh));
    }
    if (std::abs(steady->lateral_acceleration / wanted - 1) > 0.05f) {
        report.notes.push_back(fmt::format("No step gave the usual {:.2f} g.", wanted / standard_gravity));
    }

    const auto plotted = std::span(run).first(static_cast<std::size_t>(plotted_time / rig.dt()));
    std::array level{*steady, *steady};
    level[0].time = 0;
    level[1].time = plotted_time;
    for (const auto channel : {&Sample::steer_angle, &Sample::yaw_rate, &Sample::lateral_acceleration, &Sample::roll}) {
        plot::Chart& drawn = report.figure.charts.emplace_back(chart(plotted, &Sample::time, channel, "Measured"));
        drawn.series.push_back(chart(level, &Sample::time, channel, "Steady", plot::Mark::dashes).series[0]);
    }
    return report;
}

} // namespace crumple::maneuver
