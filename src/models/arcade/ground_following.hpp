// How an arcade car keeps to the ground, or leaves it. These run for every car in every step, and so are inline.
#pragma once

#include "models/arcade/car.hpp"
#include "models/arcade/ground.hpp"

namespace crumple::arcade {

inline constexpr float max_step_height = 0.4f; // m
inline constexpr float max_droop = 0.25f;      // m that its wheels reach down
inline constexpr float take_off_speed = 2;     // m/s at which the ground has to fall away to leave it in the air
inline constexpr float leaning_time = 0.08f;   // s

/// The highest ground that the car can have reached in this step. Anything higher is overhead.
inline float highest_ground(const Car& car, const Handling& handling, float dt) {
    // A car that has been put partly into the ground comes up out of it.
    const float step = std::max(max_step_height, car.ground_state == GroundState::placed ? handling.roof_height : 0);
    const float travel = (std::abs(car.velocity.x) + std::abs(car.velocity.z)) * dt;
    return car.height - handling.ride_height + step + travel;
}

/// `gravity` is along +Y.
inline void follow_ground(Car& car, const Handling& handling, const GroundSample& sample, float gravity, float dt) {
    if (car.ground_state == GroundState::stopped) {
        return;
    }
    if (sample.found()) {
        car.ground = sample.height;
    } else if (car.ground_state == GroundState::placed) {
        car.ground = car.height - handling.ride_height;
    }
    const float resting = car.ground + handling.ride_height * std::sqrt(1 + dot(sample.slope, sample.slope));
    // Vertical speed comes from the slope and not from the change of height, so a kerb does not launch the car.
    const float following = dot(sample.slope, car.velocity) + sample.lift;
    const float gap = car.height + (car.vertical_speed + gravity * dt / 2) * dt - resting;
    const bool holds =
        car.ground_state != GroundState::airborne && gap < max_droop && car.vertical_speed - following < take_off_speed;
    const bool is_off_an_edge =
        !sample.found() && car.ground_state != GroundState::placed && car.ground_state != GroundState::level;
    if ((gap > 0 && !holds) || is_off_an_edge) {
        car.height = resting + gap;
        car.vertical_speed += gravity * dt;
        car.ground_state = GroundState::airborne;
        return;
    }
    car.height = resting;
    car.vertical_speed = following;
    car.tilt += (sample.slope - car.tilt) * (dt / (leaning_time + dt));
    car.ground_state = sample.found() ? GroundState::grounded : GroundState::level;
}

} // namespace crumple::arcade
