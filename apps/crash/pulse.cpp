#include "pulse.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace crumple::app {
namespace {

/// SAE J211's channel frequency class 60: a two-pole Butterworth filter, run forwards and then backwards.
std::vector<double> cfc_60(std::vector<double> signal, float interval) {
    constexpr float design_frequency = 60 * 2.0775f; // Hz
    const double w = math::tan(pi * design_frequency * interval);
    const double scale = 1 / (1 + std::numbers::sqrt2 * w + w * w);
    const double a = w * w * scale;
    const double b1 = 2 * (1 - w * w) * scale;
    const double b2 = (std::numbers::sqrt2 * w - 1 - w * w) * scale;
    for (int pass = 0; pass < 2; ++pass) {
        std::array<double, 2> in{};
        std::array<double, 2> out{};
        for (double& value : signal) {
            const double filtered = a * (value + 2 * in[0] + in[1]) + b1 * out[0] + b2 * out[1];
            in = {value, in[0]};
            out = {filtered, out[0]};
            value = filtered;
        }
        std::ranges::reverse(signal);
    }
    return signal;
}

} // namespace

std::vector<PulseRow> pulse_of(const Recording& recording) {
    const std::vector<PulseSample>& samples = recording.samples;
    std::vector<double> decelerations(samples.size());
    std::vector<double> forces(samples.size());
    for (std::size_t i = 1; i < samples.size(); ++i) {
        decelerations[i] =
            (samples[i - 1].velocity.z - samples[i].velocity.z) / (recording.interval * standard_gravity);
        forces[i] = -samples[i].force.z;
    }
    const auto touch = std::ranges::find_if(forces, [](double force) { return force > 0; }) - forces.begin();
    const auto first = static_cast<std::size_t>(std::max<std::ptrdiff_t>(touch, 1) - 1);
    decelerations = cfc_60(std::move(decelerations), recording.interval);
    forces = cfc_60(std::move(forces), recording.interval);

    std::vector<PulseRow> pulse;
    float travel = 0;
    for (std::size_t i = first; i < samples.size(); ++i) {
        travel += i > first ? samples[i].velocity.z * recording.interval : 0;
        pulse.push_back({static_cast<float>(i - first) * recording.interval, static_cast<float>(decelerations[i]),
                         samples[i].velocity.z, travel, static_cast<float>(forces[i])});
    }
    return pulse;
}

PulseFigures figures_of(const std::vector<PulseRow>& pulse, float common_speed) {
    PulseFigures figures;
    for (std::size_t i = 1; i < pulse.size(); ++i) {
        const PulseRow& before = pulse[i - 1];
        const PulseRow& row = pulse[i];
        figures.peak_g = std::max(figures.peak_g, row.deceleration);
        const float rebound = common_speed - row.speed;
        figures.restitution = std::max(figures.restitution, rebound / (pulse.front().speed - common_speed));
        if (!figures.time_to_zero_speed && rebound >= 0) {
            figures.time_to_zero_speed = mix(row.time, before.time, rebound / (before.speed - row.speed));
            figures.travel_to_zero_speed = before.travel;
        }
    }
    return figures;
}

std::string as_csv(const std::vector<PulseRow>& pulse) {
    std::string text = "t_s,accel_g,speed_m_s,travel_m,force_n\n";
    for (const PulseRow& row : pulse) {
        text += fmt::format("{:.6f},{:.3f},{:.4f},{:.4f},{:.0f}\n", row.time, row.deceleration, row.speed, row.travel,
                            row.force);
    }
    return text;
}

} // namespace crumple::app
