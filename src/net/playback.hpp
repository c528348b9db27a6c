// Smooth motion from poses that come late, unevenly, out of order or never.
#pragma once

#include "net/messages.hpp"

#include <deque>

namespace crumple::net {

/// The moment of a peer's past that is being shown, in seconds of that peer's clock.
class Playhead {
public:
    /// A packet of that time has arrived. Gives the time in seconds, which do not start again as 32 bits do.
    double hear(std::uint32_t ticks);
    /// It runs a little fast or slow to stay `delay` behind the peer, so that jitter does not show.
    void advance(double seconds, double delay);
    double time() const { return time_; }

private:
    std::optional<std::int64_t> newest_; ///< Ticks
    double peers_now_ = 0;
    double time_ = 0;
};

/// The last poses of one piece.
class Track {
public:
    struct Sample {
        double time = 0;
        physics::Motion motion;
        VehicleInput input;
    };

    void add(const Sample& sample);
    /// Between two poses it follows their velocities. Past the last it carries on for a moment, and then waits.
    Sample at(double time) const;
    double newest() const { return samples_.back().time; }

private:
    std::deque<Sample> samples_;
};

} // namespace crumple::net
