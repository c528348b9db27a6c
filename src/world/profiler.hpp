#pragma once

#include <array>
#include <chrono>

namespace crumple::world {

enum class StepStage {
    drivers,
    forces,
    arcade,
    broad_phase,
    vehicles,
    structures,
    narrow_phase,
    solver,
    damage,
    count
};

/// Times the stages of a step. No result depends on it.
class Profiler {
public:
    void enable(bool enabled) {
        is_enabled_ = enabled;
        seconds_ = {};
    }

    void begin_step() {
        seconds_ = {};
        resume();
    }
    /// After code that belongs to no stage.
    void resume() { last_ = is_enabled_ ? Clock::now() : Clock::time_point(); }
    /// Adds the time since the last call to a stage.
    void note(StepStage stage) {
        if (is_enabled_) {
            const Clock::time_point start = last_;
            resume();
            seconds_[static_cast<std::size_t>(stage)] += std::chrono::duration<float>(last_ - start).count();
        }
    }

    float seconds(StepStage stage) const { return seconds_[static_cast<std::size_t>(stage)]; }

private:
    using Clock = std::chrono::steady_clock;

    bool is_enabled_ = false;
    Clock::time_point last_;
    std::array<float, static_cast<std::size_t>(StepStage::count)> seconds_{};
};

} // namespace crumple::world
