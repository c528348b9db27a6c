#include "models/driver/driver.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"

namespace crumple::driver {
namespace {

constexpr float lookahead_time = 1.1f;   // s ahead, of the target point
constexpr float turn_in_share = 0.4f;    // of that distance, in which it turns to face the target
constexpr float easing_time = 0.3f;      // s over which it ramps the steering into a bend
constexpr float finish_distance = 0.25f; // m
constexpr float finish_speed = 0.1f;     // m/s

/// Projects the car onto the route. The limit stops the progress from jumping when the car is far from a bend.
void advance(State& state, const Route& route, const Motion& motion, float dt) {
    const RoutePoint place = route.place(state.progress);
    const float ahead = dot(motion.position - place.position, direction_of(place.heading));
    const float limit = (3 * std::abs(motion.speed) + 5) * dt;
    state.progress = route.on_route(state.progress + std::clamp(ahead, 0.0f, limit));
}

/// The speed at which the car can turn through `angle` while it moves `space` sideways.
float turning_speed(const PathDriver& path, const Car& car, float angle, float space) {
    const float radius = space / std::max(1 - math::cos(angle), 1e-6f);
    return std::sqrt(path.lateral_acceleration * std::max(radius, tightest_radius(car)));
}

} // namespace

float tightest_radius(const Car& car) { return 1.3f * car.wheelbase / math::tan(car.steer_lock); }

Controls drive(State& state, const PathDriver& path, const Route& route, const Car& car, const Motion& motion,
               float dt) {
    if (state.phase == Phase::finished) {
        return {{.brake = 1}};
    }
    const float speed = std::max(motion.speed, 0.0f);
    if (state.phase == Phase::joining) {
        state = {route.entry(motion.position, motion.heading), Phase::following, {}, speed_state_at(motion.speed)};
    }
    advance(state, route, motion, dt);

    // The route's curvature is the feedforward term. Aiming at a point on its tangent only corrects the error, so
    // corners are not cut as they are in pure pursuit.
    const RoutePoint place = route.place(state.progress);
    const float min_lookahead = std::max(1.5f * car.wheelbase, tightest_radius(car) / 2);
    const float lookahead = std::max(lookahead_time * speed, min_lookahead);
    const Vec3 to_route = place.position - motion.position;
    const float off_route = length(to_route);
    const float aim = heading_of(to_route + direction_of(place.heading) * lookahead);
    const float course = motion.heading + math::atan2(motion.side_speed, std::max(speed, 1.0f));
    const float off_course = wrapped(aim - course);

    const float bend = route.curvature(state.progress + car.response_time * speed - car.rear_arm,
                                       std::max(easing_time * speed, car.wheelbase));
    const float feedforward_weight = 1 / (1 + square(off_route / min_lookahead));
    const float max_curvature = (1.25f * path.lateral_acceleration + 1) / std::max(square(speed), 1.0f);
    const float curvature =
        std::clamp(bend * feedforward_weight + off_course / (turn_in_share * lookahead), -max_curvature, max_curvature);
    const float angle = steering_angle(state.steering, car, motion, curvature, dt);

    // A car that is far from the route still has that distance to go, even when it is level with the end.
    const float detour = std::max(off_route - 2 * min_lookahead, 0.0f);
    const float planned = std::sqrt(square(route.speed(state.progress)) + path.braking * detour);
    const float wanted = std::min({path.speed, planned, turning_speed(path, car, off_course, 1),
                                   turning_speed(path, car, aim - place.heading, off_route / 2 + 1)});
    const float cornering = speed * motion.yaw_rate / path.lateral_acceleration;
    const float spare_grip = std::sqrt(std::max(1 - square(cornering), 0.05f));
    const bool at_end = !path.loop && route.length() - state.progress + detour < finish_distance;
    if (at_end && std::abs(motion.speed) < finish_speed) {
        state.phase = Phase::finished;
    }
    const SpeedTarget target{wanted, path.acceleration * spare_grip, path.braking};
    // In a tight turn the car's centre moves well to the side of its nose.
    const float over_ground = motion.speed > 0 ? length({motion.side_speed, 0, motion.speed}) : motion.speed;
    return {control_speed(state.speed_state, car, over_ground, target, dt), 0 - angle / car.steer_lock};
}

const Type& describe(Tag<Phase>) {
    static const Type type = enumeration<Phase>({"joining", "following", "finished"});
    return type;
}

Type State::table() {
    using T = State;
    return record<T>("", row<&T::progress>("progress"), row<&T::phase>("phase"), row<&T::steering>("hands"),
                     row<&T::speed_state>("feet"));
}

} // namespace crumple::driver
