// A fixed-timestep accumulator.
#pragma once

#include <algorithm>
#include <cmath>

namespace crumple::play {

class Clock {
public:
    /// s. Past this, a slow machine slows the world down, since catching up would make the next picture later still.
    static constexpr double longest_frame = 0.25;

    /// How many steps are due after `seconds`, with the world running at `speed` times real time.
    int advance(double seconds, double speed, double tick_rate) {
        accumulator_ += std::clamp(seconds, 0.0, longest_frame) * speed * tick_rate;
        const double steps = std::floor(accumulator_);
        accumulator_ -= steps;
        return static_cast<int>(steps);
    }

    /// The interpolation factor between the last two steps.
    float blend() const { return static_cast<float>(accumulator_); }

private:
    double accumulator_ = 0;
};

} // namespace crumple::play
