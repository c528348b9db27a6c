// The cabin's motion in a crash, measured as a test house measures it.
#pragma once

#include <crumple/structure.hpp>

#include <string>

namespace crumple::app {

/// Evenly spaced, from some time before the hit. The car drives along +Z.
struct Recording {
    float interval = 0; ///< s
    std::vector<PulseSample> samples;
};

struct PulseRow {
    float time = 0;         ///< s, from the first touch.
    float deceleration = 0; ///< g, CFC 60
    float speed = 0;
    float travel = 0;
    float force = 0; ///< N, CFC 60
};

std::vector<PulseRow> pulse_of(const Recording& recording);

struct PulseFigures {
    float peak_g = 0;
    float restitution = 0;
    /// Unset if the cabin never stops, as when it glances off.
    std::optional<float> time_to_zero_speed, travel_to_zero_speed;
};

/// The cabin has stopped once it is down to `common_speed`, which it and the obstacle would share if they stuck
/// together.
PulseFigures figures_of(const std::vector<PulseRow>& pulse, float common_speed);

std::string as_csv(const std::vector<PulseRow>& pulse);

} // namespace crumple::app
