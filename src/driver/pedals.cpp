#include "driver/pedals.hpp"

#include <algorithm>

namespace crumple::driver {
namespace {

constexpr float speed_gain = 2.5f;       // 1/s
constexpr float learning_time = 0.6f;    // s
constexpr float greatest_lead = 1;       // m/s, of the pace over the car, or of the car over the pace
constexpr float late_braking = 1.3f;     // of the planned braking, to make up for a late start
constexpr float usual_resistance = 0.5f; // m/s²
constexpr float parking_speed = 0.3f;    // m/s

} // namespace

Pedals work_pedals(Feet& feet, const Car& car, float speed, const Pacing& wanted, float dt) {
    if (wanted.speed == 0 && speed < parking_speed) {
        feet = feet_at(speed);
        return {.brake = 1};
    }
    const float before = feet.pace;
    const float rising = std::clamp(before + wanted.acceleration * dt, speed - greatest_lead, speed + greatest_lead);
    feet.pace = std::min(wanted.speed, std::max(rising, greatest_lead / 2));
    const float planned = std::clamp((feet.pace - before) / dt, -wanted.braking, wanted.acceleration);
    const float needed = std::max(planned + speed_gain * (feet.pace - speed), -late_braking * wanted.braking);

    // Learning from what the pedals failed to do, and not from the error of speed, cannot wind up. What it has learnt
    // of a weak engine does not hold for the brakes.
    const float most = needed < -wanted.braking / 2 ? usual_resistance : car.full_throttle;
    feet.resistance = std::clamp(feet.resistance + (feet.expected - speed) / learning_time, -car.full_braking, most);
    const float demand = std::clamp(needed + feet.resistance, -car.full_braking, car.full_throttle);
    feet.expected = speed + (demand - feet.resistance) * dt;
    return {std::max(demand / car.full_throttle, 0.0f), std::max(-demand / car.full_braking, 0.0f)};
}

Type Feet::table() {
    using T = Feet;
    return record<T>("", row<&T::pace>("pace"), row<&T::resistance>("resistance"), row<&T::expected>("expected"));
}

} // namespace crumple::driver
