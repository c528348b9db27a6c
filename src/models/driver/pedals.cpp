#include "models/driver/pedals.hpp"

#include <algorithm>

namespace crumple::driver {
namespace {

constexpr float speed_gain = 2.5f;       // 1/s
constexpr float observer_time = 0.6f;    // s
constexpr float max_lead = 1;            // m/s between the setpoint and the car's speed
constexpr float late_braking = 1.3f;     // of the planned braking, to make up for a late start
constexpr float usual_resistance = 0.5f; // m/s²
constexpr float parking_speed = 0.3f;    // m/s

} // namespace

Pedals control_speed(SpeedState& speed_state, const Car& car, float speed, const SpeedTarget& wanted, float dt) {
    if (wanted.speed == 0 && speed < parking_speed) {
        speed_state = speed_state_at(speed);
        return {.brake = 1};
    }
    const float before = speed_state.setpoint;
    const float rising = std::clamp(before + wanted.acceleration * dt, speed - max_lead, speed + max_lead);
    speed_state.setpoint = std::min(wanted.speed, std::max(rising, max_lead / 2));
    const float planned = std::clamp((speed_state.setpoint - before) / dt, -wanted.braking, wanted.acceleration);
    const float needed =
        std::max(planned + speed_gain * (speed_state.setpoint - speed), -late_braking * wanted.braking);

    // A disturbance observer: it integrates the error of the predicted speed, and so cannot wind up. The estimate for a
    // weak engine does not apply to the brakes.
    const float limit = needed < -wanted.braking / 2 ? usual_resistance : car.full_throttle;
    speed_state.resistance =
        std::clamp(speed_state.resistance + (speed_state.expected - speed) / observer_time, -car.full_braking, limit);
    const float demand = std::clamp(needed + speed_state.resistance, -car.full_braking, car.full_throttle);
    speed_state.expected = speed + (demand - speed_state.resistance) * dt;
    return {std::max(demand / car.full_throttle, 0.0f), std::max(-demand / car.full_braking, 0.0f)};
}

Type Pedals::table() {
    return record<Pedals>("", row<&Pedals::throttle>("throttle", {-1, 1}), row<&Pedals::brake>("brake", fraction));
}

Type SpeedState::table() {
    using T = SpeedState;
    return record<T>("", row<&T::setpoint>("pace"), row<&T::resistance>("resistance"), row<&T::expected>("expected"));
}

} // namespace crumple::driver
