#include "models/driver/steering.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"

namespace crumple::driver {
namespace {

constexpr float yaw_gain = 0.06f;       // s/m: steering for an error of yaw rate, per metre of wheelbase
constexpr float understeer_gain = 1.5f; // 1/s
constexpr float trim_gain = 0.3f;       // 1/s
constexpr float gentle_cornering = 2;   // m/s². Below this, understeer is barely observable.
constexpr float useful_slip = 0.2f;     // rad. A tyre at a greater slip angle only scrubs.
constexpr float rolling_speed = 5;      // m/s. Below this, slip angles mean little.

// Tracks set a rate of turn. They slip by a share that depends on the ground, and the trim makes up for it.
float skid_angle(SteeringState& steering, const Car& car, const Motion& motion, float curvature, float dt) {
    constexpr float learning = 2; // 1/s
    const float yaw_rate = curvature * std::max(motion.speed, 1.0f);
    const float error = (yaw_rate - motion.yaw_rate) / car.skid_rate;
    const float wanted = yaw_rate / car.skid_rate + error / 2 + steering.trim;
    const float angle = std::clamp(wanted, -car.steer_lock, car.steer_lock);
    if (angle == wanted || (wanted - angle) * error < 0) {
        steering.trim += learning * error * dt;
    }
    return angle;
}

} // namespace

float steering_angle(SteeringState& steering, const Car& car, const Motion& motion, float curvature, float dt) {
    if (car.skid_rate > 0) {
        return skid_angle(steering, car, motion, curvature, dt);
    }
    const float speed = std::max(motion.speed, 0.0f);
    const float cornering = curvature * square(speed);
    const float correction = yaw_gain * car.wheelbase * (curvature * speed - motion.yaw_rate);
    const float wanted =
        math::atan(car.wheelbase * curvature) + steering.understeer * cornering + steering.trim + correction;

    // Limiting the front slip angle also countersteers in a slide.
    const float front_side_speed = motion.side_speed + (car.wheelbase - car.rear_arm) * motion.yaw_rate;
    const float way = math::atan2(front_side_speed, std::max(speed, 1.0f));
    const float slack = useful_slip + std::max(1 - speed / rolling_speed, 0.0f);
    const float angle = std::clamp(std::clamp(wanted, way - slack, way + slack), -car.steer_lock, car.steer_lock);

    // Integrates the feedback term into the estimates, unless the steering is saturated.
    if (angle == wanted || (wanted - angle) * correction < 0) {
        const float regressor = cornering / (square(cornering) + square(gentle_cornering));
        steering.understeer =
            std::clamp(steering.understeer + understeer_gain * correction * regressor * dt, -0.002f, 0.03f);
        steering.trim = std::clamp(steering.trim + trim_gain * correction * dt, -useful_slip, useful_slip);
    }
    return angle;
}

Type SteeringState::table() {
    using T = SteeringState;
    return record<T>("", row<&T::understeer>("understeer"), row<&T::trim>("trim"));
}

} // namespace crumple::driver
