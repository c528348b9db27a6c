#include "models/driver/driver.hpp"

#include "core/elementary.hpp"
#include "core/vector.hpp"

namespace crumple::driver {
namespace {

constexpr float lookahead_time = 1.1f;     // s ahead, of the target point
constexpr float turn_in_share = 0.4f;      // of that distance, in which it turns to face the target
constexpr float easing_time = 0.3f;        // s over which it ramps the steering into a bend
constexpr float finish_distance = 0.25f;   // m
constexpr float finish_speed = 0.1f;       // m/s
constexpr float shunting_speed = 3;        // m/s, backwards or against something
constexpr float full_lock_speed = 4.5f;    // m/s, to which it slows at full lock
constexpr float full_lock_yaw_rate = 0.7f; // rad/s, the same for a long vehicle

/// The line to drive along, where it is nearest to the car.
struct Guide {
    Vec3 position, direction;
    float curvature = 0;
    float speed = 0;   ///< The most that the way ahead allows.
    float bearing = 0; ///< rad to the left of its way to the line.
};

/// Projects the car onto the route. The limit stops the progress from jumping when the car is far from a bend.
RoutePoint advance(State& state, const Route& route, const Motion& motion, float dt) {
    constexpr float slack = 2; // m that it may be behind its progress, before that goes back too
    const double guess = route.on_route(state.progress + std::max(motion.speed, 0.0f) * dt);
    state.bookmark = route.bookmark(guess, state.bookmark);
    const RoutePoint place = route.place(guess, state.bookmark);
    const float guessed =
        route.is_loop() ? std::max(motion.speed, 0.0f) * dt : static_cast<float>(guess - state.progress);
    const float ahead = guessed + dot(motion.position - place.position, place.direction);
    const float limit = (3 * std::abs(motion.speed) + 5) * dt;
    state.progress =
        route.on_route(state.progress + std::clamp(std::min(std::max(ahead, 0.0f), ahead + slack), -limit, limit));
    return place;
}

/// The speed at which the car can turn through an angle with this cosine while it moves `space` sideways.
float turning_speed(float lateral, float tightest, float cosine, float space) {
    return std::sqrt(lateral * std::max(space / std::max(1 - cosine, 1e-6f), tightest));
}

float shortest_lookahead(const Car& car, float tightest) { return std::max(1.5f * car.wheelbase, tightest / 2); }

/// Backs away, with the nose swinging towards `aim`.
void back_out(State& state, const Motion& motion, Vec3 aim) {
    const float off_course = math::atan2(dot(aim, left_of(motion.forward)), dot(aim, motion.forward));
    state.controls = {{.throttle = motion.speed > -shunting_speed ? -0.7f : 0},
                      std::clamp(3 * off_course, -1.0f, 1.0f)};
    state.speed_state = speed_state_at(motion.speed);
}

// The line's curvature is the feedforward term. Aiming at a point on its tangent only corrects the error, so corners
// are not cut as they are in pure pursuit.
void drive(State& state, const PathDriver& path, const Guide& guide, const Car& car, float tightest,
           const Motion& motion, float dt) {
    const float speed = std::max(motion.speed, 0.0f);
    const float shift = (changing_speed + 3 * std::max(1 - speed / 6, 0.0f)) * dt;
    state.offset += std::clamp(state.lane.offset - state.offset, -shift, shift);

    const float min_lookahead = shortest_lookahead(car, tightest);
    const float lookahead = std::max(lookahead_time * speed, min_lookahead);
    const Vec3 to_line = guide.position + left_of(guide.direction) * state.offset - motion.position;
    const float off_line = length(to_line);
    // It aims at where its line will be by then, or it would trail a change of lane by the time that it looks ahead.
    const float most_lead = changing_speed * lookahead_time * std::min(speed / 6, 1.0f);
    const float lead = std::clamp(state.lane.offset - state.offset, -most_lead, most_lead);
    Vec3 aim = normalized(to_line + guide.direction * lookahead + left_of(guide.direction) * lead, guide.direction);
    aim = guide.bearing != 0 ? turned(aim, guide.bearing) : aim;
    const float across = dot(motion.position - guide.position, left_of(guide.direction));
    if (path.avoid && std::min(path.speed, guide.speed) > 1) {
        watch_progress(state.recovery, state.lane, path, motion.speed, across, state.grip.here, dt);
    } else {
        state.recovery = {};
    }
    // It sees no edge behind it, so it does not back away from its path.
    if (motion.speed < -1 && std::abs(across) > 2 && across * dot(motion.forward, left_of(guide.direction)) < 0) {
        state.recovery.reversing = 0;
    }
    if (state.recovery.reversing > 0) {
        back_out(state, motion, aim);
        return;
    }

    const Vec3 course =
        normalized(motion.forward * std::max(speed, 1.0f) + left_of(motion.forward) * motion.side_speed);
    const float off_course = math::atan2(dot(aim, left_of(course)), dot(aim, course));
    const float stretch = std::max(1 - guide.curvature * state.offset, 0.5f); // Of its own line, against the path.
    const float feedforward_weight = 1 / (1 + square(off_line / min_lookahead));
    const float grip = state.grip.here;
    const float lateral = grip * std::min(path.lateral_acceleration, car.most_cornering);
    const float max_curvature = (1.25f * lateral + grip) / std::max(square(speed), 1.0f);
    const float curvature =
        std::clamp(guide.curvature / stretch * feedforward_weight + off_course / (turn_in_share * lookahead),
                   -max_curvature, max_curvature);
    const float angle = steering_angle(state.steering, car, motion, curvature, dt);

    float limit = std::max(state.lane.speed_limit, state.recovery.shoving > 0 ? shunting_speed : 0);
    // At full lock only slowing down makes it turn more tightly.
    if (std::abs(angle) > 0.97f * car.steer_lock) {
        limit = std::min(limit, std::max({speed - 0.7f, full_lock_speed, full_lock_yaw_rate * tightest}));
    }
    const float wanted = std::min({path.speed, guide.speed * std::sqrt(std::min(stretch, 1.0f)), limit,
                                   turning_speed(lateral, tightest, dot(aim, course), 1),
                                   turning_speed(lateral, tightest, dot(aim, guide.direction), off_line / 2 + 1)});
    const float cornering = speed * motion.yaw_rate / lateral;
    const float spare_grip = std::sqrt(std::max(1 - square(cornering), 0.05f));
    // On a slippery road, one driven axle has half of the grip.
    const float acceleration =
        grip < 1 ? std::min(path.acceleration, grip * std::max(path.lateral_acceleration, path.braking) / 2)
                 : path.acceleration;
    const SpeedTarget target{wanted, acceleration * spare_grip, grip * path.braking};
    // In a tight turn the car's centre moves well to the side of its nose.
    const float over_ground = motion.speed > 0 ? length({motion.side_speed, 0, motion.speed}) : motion.speed;
    state.controls = {control_speed(state.speed_state, car, over_ground, target, dt), 0 - angle / car.steer_lock};
}

} // namespace

float tightest_radius(const Car& car) { return 1.3f * car.wheelbase / math::tan(car.steer_lock); }

bool is_waiting(const State& state, float speed) {
    const bool is_held_up = state.lane.speed_limit < 2 * queueing_speed;
    return state.recovery.attempts == 0 &&
           (is_held_up || (speed < queueing_speed && state.controls.pedals.throttle > 0));
}

bool is_steady(const State& state, const Controls& before, const Car& car, const Motion& motion) {
    constexpr float unfelt = 0.1f; // m/s²
    constexpr float gentle = 2;    // m/s²
    const Controls& now = state.controls;
    const float steering = (now.steer - before.steer) * car.steer_lock * square(motion.speed) / car.wheelbase;
    const float pedals = (now.pedals.throttle - before.pedals.throttle) * car.full_throttle -
                         (now.pedals.brake - before.pedals.brake) * car.full_braking;
    const bool holds_speed = std::abs(state.speed_state.expected - motion.speed) < 0.03f;
    return holds_speed && motion.speed > 2 * queueing_speed &&
           std::max(std::abs(steering), std::abs(pedals)) < unfelt &&
           std::abs(motion.yaw_rate * motion.speed) < gentle * state.grip.here;
}

Vec3 intercept(const Quarry& quarry, const Motion& motion) {
    constexpr float longest_lead = 1.5f; // s
    const float time = length(quarry.position - motion.position) / std::max(motion.speed, 5.0f);
    return quarry.position + quarry.velocity * std::min(time, longest_lead);
}

void follow(State& state, const PathDriver& path, const Route& route, const Car& car, const Motion& motion, float dt) {
    if (state.phase == Phase::finished) {
        state.controls = {{.brake = 1}};
        return;
    }
    if (state.phase != Phase::following) {
        state = {route.entry(motion.position, heading_of(motion.forward)),
                 Phase::following,
                 {},
                 speed_state_at(motion.speed)};
        // On a starting grid it keeps to its own side until it has had a look.
        const RoutePoint entry = route.place(state.progress);
        const float room = path.avoid ? path.passing_room : 0;
        state.offset = state.lane.offset =
            std::clamp(dot(motion.position - entry.position, left_of(entry.direction)), -room, room);
    }
    const RoutePoint place = advance(state, route, motion, dt);
    const float speed = std::max(motion.speed, 0.0f);
    const float tightest = tightest_radius(car);
    const float bend = route.curvature(state.progress + (car.response_time + dt / 4) * speed - car.rear_arm,
                                       std::max(easing_time * speed, car.wheelbase), state.bookmark);
    // A car that is far from the route still has that distance to go, even when it is level with the end.
    const float detour =
        std::max(length(place.position - motion.position) - 2 * shortest_lookahead(car, tightest), 0.0f);
    state.grip.ahead_for = std::max(state.grip.ahead_for - speed * dt, 0.0f);
    const float grip = state.grip.planned();
    const float planned =
        std::sqrt(square(route.speed(state.progress, state.bookmark, grip)) + grip * path.braking * detour);
    drive(state, path, {place.position, place.direction, bend, planned, state.bearing}, car, tightest, motion, dt);

    const bool at_end = !path.loop && route.length() - state.progress + detour < finish_distance;
    if (at_end && std::abs(motion.speed) < finish_speed) {
        state.phase = Phase::finished;
    }
}

void chase(State& state, const PathDriver& path, const Quarry& quarry, const Car& car, const Motion& motion, float dt) {
    if (state.phase != Phase::chasing) {
        state = {.phase = Phase::chasing, .speed_state = speed_state_at(motion.speed)};
    }
    const float tightest = tightest_radius(car);
    const Vec3 direct = intercept(quarry, motion) - motion.position;
    const Vec3 way = state.bearing != 0 ? turned(direct, state.bearing) : direct;
    // It would circle one that is inside its tightest turn for ever, so it first drives on.
    const float aside = std::abs(dot(way, left_of(motion.forward)));
    const bool is_too_near = aside > car.half_length && length_squared(way) < 2 * tightest * (aside - car.half_width);
    drive(state, path, {motion.position, is_too_near ? motion.forward : normalized(way, motion.forward), 0, path.speed},
          car, tightest, motion, dt);
}

const Type& describe(Tag<Phase>) {
    static const Type type = enumeration<Phase>({"joining", "following", "finished", "chasing"});
    return type;
}

const Type& describe(Tag<Attention>) {
    static const Type type = enumeration<Attention>({"full", "will_skip", "has_skipped"});
    return type;
}

Type Controls::table() {
    return record<Controls>("", row<&Controls::pedals>("pedals"), row<&Controls::steer>("steer", {-1, 1}));
}

Type State::table() {
    using T = State;
    return record<T>("", row<&T::progress>("progress"), row<&T::phase>("phase"), row<&T::steering>("hands"),
                     row<&T::speed_state>("feet"), row<&T::controls>("controls"), row<&T::lane>("lane"),
                     row<&T::offset>("offset"), row<&T::recovery>("recovery"), row<&T::verges>("verges"),
                     row<&T::grip>("grip"), row<&T::bearing>("bearing"), row<&T::attention>("attention"),
                     derived<&T::bookmark>());
}

} // namespace crumple::driver
