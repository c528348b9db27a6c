// The last half minute, step by step.
#pragma once

#include <crumple/world.hpp>

#include <deque>

namespace crumple::play {

/// What the instruments show of the vehicle that is driven.
struct Readings {
    EntityState state;
    std::optional<Telemetry> car;
    std::optional<VesselInfo> vessel;
    std::optional<DamageState> damage;
    float felt_g = 0;   ///< The horizontal acceleration, with collisions.
    float scraping = 0; ///< W, of the friction on its bodywork.
};

/// A collision of any body, for sound and dust.
struct ImpactCue {
    Vec3 point;
    float speed = 0;       ///< m/s. It is about as loud as a car that hits a wall this fast.
    bool is_crash = false; ///< It damaged the vehicle that is driven.
};

struct Moment {
    double time = 0; ///< s, since the start.
    Snapshot snapshot;
    Entity player;
    Readings readings;
    std::vector<Contact> contacts; ///< A world that is restored has none.
    std::vector<ImpactCue> impacts;
};

class Timeline {
public:
    explicit Timeline(std::size_t capacity = 2) : capacity_(capacity) {}

    /// Makes a moment after the present one, in place of any that followed it. The oldest goes when it is full, and the
    /// new one gets its memory.
    Moment& append();
    /// Forgets what followed the present moment.
    void cut();
    /// Clamped to the moments that there are.
    void seek(std::ptrdiff_t index);

    /// Where the last crash began. Hits less than a second apart are one crash.
    std::optional<std::size_t> last_crash() const;

    const std::deque<Moment>& moments() const { return moments_; }
    std::size_t index() const { return index_; }
    bool is_live() const { return index_ + 1 >= moments_.size(); }
    Moment& present() { return moments_[index_]; }
    const Moment& present() const { return moments_[index_]; }

private:
    std::size_t capacity_;
    std::deque<Moment> moments_;
    std::size_t index_ = 0;
};

bool has_crash(const Moment& moment);

} // namespace crumple::play
