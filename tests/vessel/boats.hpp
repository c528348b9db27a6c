// Vessels and measurements that the tests of this folder share.
#pragma once

#include "support/expect.hpp"

#include <crumple/vessel_solo.hpp>

#include <functional>

namespace crumple::test {

inline constexpr float g = standard_gravity;
inline constexpr float rho = 1000;
inline constexpr float tick = 1.0f / 60;
inline constexpr float knot = 0.514444f; // m/s

/// A box of 4 × 1 × 10 m and 12 t, which nothing damps. It floats with its origin at `barge_height`.
inline Vessel barge() { return {.mass = 12000, .hull{.size{4, 1, 10}}}; }
inline constexpr float barge_height = 0.2f;

inline Vessel damped(Vessel vessel) {
    vessel.hull_damping = Vec3{1, 10, 1} * vessel.mass;
    vessel.angular_damping = Vec3{80, 20, 20} * vessel.mass;
    return vessel;
}

/// 320 m³ and 250 t, with a tank of 80 m³.
inline Vessel submarine() {
    return {.mass = 250000,
            .cog{0, -0.5f, 0},
            .hull{.size{4, 4, 20}},
            .tanks{{.name = "main", .volume = 80, .at{0, -1, 0}, .rate = 5}},
            .hull_damping{2e5f, 4e5f, 2e5f},
            .angular_damping{1e7f, 1e7f, 1e7f}};
}

inline Pose heeled(float height, float heel) { return {{0, height, 0}, rotation_about({0, 0, 1}, heel)}; }

inline SoloVessel launched(const Vessel& vessel, float height, float heel = 0, const Environment& environment = {}) {
    return must(SoloVessel::create(vessel, heeled(height, heel), environment));
}

/// Gives the events on the way.
inline std::vector<EventKind> run(SoloVessel& vessel, float seconds, float dt = tick) {
    std::vector<EventKind> events;
    for (long i = 0; i < std::lround(seconds / dt); ++i) {
        must(vessel.step(dt));
        for (const Event& event : vessel.events()) {
            events.push_back(event.kind);
        }
    }
    return events;
}

/// The time between two of a signal's rises through zero, as the mean of four.
inline float period_of(SoloVessel& vessel, const std::function<float()>& signal) {
    std::vector<float> rises;
    float before = signal();
    for (int step = 0; rises.size() < 5 && step < 6000; ++step) {
        must(vessel.step(tick));
        const float now = signal();
        if (before < 0 && now >= 0) {
            rises.push_back((static_cast<float>(step) + before / (before - now)) * tick);
        }
        before = now;
    }
    return (rises.at(4) - rises[0]) / 4;
}

} // namespace crumple::test
