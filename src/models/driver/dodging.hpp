// Steering round fixed bodies, or stopping short of them. The driver tries lines by sweeping its car's width along
// them.
#pragma once

#include "models/driver/lanes.hpp"

#include <functional>

namespace crumple::driver {

struct Dodging {
    const Car& car;
    const Motion& motion;
    float braking; ///< m/s²
    /// How far a disc of a radius gets along a line of points, or `no_limit` if it meets nothing.
    std::function<float(std::span<const Vec3> line, float radius)> sweep;

    struct Line {
        float offset = 0, run = no_limit; ///< m to the left of the corridor, and until the car's nose touches.
        float gap = no_limit;             ///< m to where it has no margin.
    };

    /// The line nearest to `wanted` that gets past what is in the way, or else the one to stop on. `has_road` says
    /// whether there is road at an offset, that far along.
    Line choose_line(const Corridor& corridor, Room room, float wanted, const Lane& before,
                     const std::function<bool(float offset, float along)>& has_road) const;
    /// Off the road: the least angle to the left of `way` in which it gets by. It keeps to the side of `before`.
    float choose_bearing(Vec3 way, float before) const;
    /// How far it can go as it is pointing.
    float run_ahead() const;
    /// Lowers the lane's speed so that the car stops `standoff` short of the end of a run.
    void stop_within(float run, float standoff, Lane& lane) const;
    void slow_for(const Line& line, float standoff, Lane& lane) const;

private:
    float speed() const { return std::max(motion.speed, 0.0f); }
    float margin() const;
    float run_along(const Corridor& corridor, float offset, float margin) const;
    float run_towards(Vec3 direction, float reach, float margin) const;
    float run_over(std::span<const Vec3> line, float margin) const;
};

} // namespace crumple::driver
