#include "driver/steering.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"

namespace crumple::driver {
namespace {

constexpr float yaw_gain = 0.06f;       // s/m: steering for an error of yaw rate, per metre of wheelbase
constexpr float understeer_gain = 1.5f; // 1/s
constexpr float trim_gain = 0.3f;       // 1/s
constexpr float gentle_cornering = 2;   // m/s². Less than this teaches little about understeer.
constexpr float useful_slip = 0.2f;     // rad. A tyre that is turned further from its way only scrubs.
constexpr float rolling_speed = 5;      // m/s. Below this, slip angles mean little.

} // namespace

float steering_angle(Hands& hands, const Car& car, const Motion& motion, float curvature, float dt) {
    const float speed = std::max(motion.speed, 0.0f);
    const float cornering = curvature * square(speed);
    const float correction = yaw_gain * car.wheelbase * (curvature * speed - motion.yaw_rate);
    const float wanted = math::atan(car.wheelbase * curvature) + hands.understeer * cornering + hands.trim + correction;

    // Staying near the way that the front axle moves is also what steers into a slide.
    const float front_side_speed = motion.side_speed + (car.wheelbase - car.rear_arm) * motion.yaw_rate;
    const float way = math::atan2(front_side_speed, std::max(speed, 1.0f));
    const float slack = useful_slip + std::max(1 - speed / rolling_speed, 0.0f);
    const float angle = std::clamp(std::clamp(wanted, way - slack, way + slack), -car.steer_lock, car.steer_lock);

    // Whatever the correction keeps having to add is moved into the learnt terms.
    if (angle == wanted || (wanted - angle) * correction < 0) {
        const float lesson = cornering / (square(cornering) + square(gentle_cornering));
        hands.understeer = std::clamp(hands.understeer + understeer_gain * correction * lesson * dt, -0.002f, 0.03f);
        hands.trim = std::clamp(hands.trim + trim_gain * correction * dt, -useful_slip, useful_slip);
    }
    return angle;
}

Type Hands::table() {
    using T = Hands;
    return record<T>("", row<&T::understeer>("understeer"), row<&T::trim>("trim"));
}

} // namespace crumple::driver
