#include "models/driver/grip.hpp"

namespace crumple::driver {

void Grip::see(float share, float distance) {
    if (share <= ahead || ahead_for == 0) {
        ahead = share;
        ahead_for = std::max(ahead_for, distance);
    }
}

float share_of_effort(const PathDriver& path, const Car& car, float road) {
    constexpr float usable = 0.81f; // of the grip. The rest is for corrections.
    constexpr float least = 0.02f;
    // A driver who is told to use more than a dry road has is as reckless on any other.
    const float needed =
        std::min(std::max(std::min(path.lateral_acceleration, car.most_cornering), path.braking) / usable,
                 std::max(car.tire_friction, 1.0f) * 9.8f);
    const float held = car.tire_friction * road / needed;
    // Well short of that, it keeps a quarter more in hand, since a tight turn scrubs the tyres.
    return std::clamp(std::max(0.75f * held, 2 * held - 1), least, 1.0f);
}

Type Grip::table() {
    constexpr Range share{0.01, 2}; // Any such share gives a finite plan.
    return record<Grip>("", row<&Grip::here>("here", share), row<&Grip::ahead>("ahead", share),
                        row<&Grip::ahead_for>("ahead_for"));
}

} // namespace crumple::driver
