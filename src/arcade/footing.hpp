// How an arcade car keeps to the ground, or leaves it. These run for every car in every step, and so are inline.
#pragma once

#include "arcade/car.hpp"
#include "arcade/ground.hpp"

namespace crumple::arcade {

inline constexpr float highest_kerb = 0.4f;  // m
inline constexpr float longest_drop = 0.25f; // m that its wheels reach down
inline constexpr float take_off_speed = 2;   // m/s at which the ground has to fall away to leave it in the air
inline constexpr float leaning_time = 0.08f; // s

/// The highest ground that the car can have got onto in this step. Anything higher is a roof over it.
inline float highest_ground(const Car& car, const Handling& handling, float dt) {
    // A car that has been put partly into the ground comes up out of it.
    const float step = std::max(highest_kerb, car.footing == Footing::placed ? handling.roof_height : 0);
    const float travel = (std::abs(car.velocity.x) + std::abs(car.velocity.z)) * dt;
    return car.height - handling.ride_height + step + travel;
}

/// `gravity` is along +Y.
inline void follow_ground(Car& car, const Handling& handling, const Support& support, float gravity, float dt) {
    if (car.footing == Footing::stopped) {
        return;
    }
    if (support.found()) {
        car.ground = support.height;
    } else if (car.footing == Footing::placed) {
        car.ground = car.height - handling.ride_height;
    }
    const float resting = car.ground + handling.ride_height * std::sqrt(1 + dot(support.slope, support.slope));
    // It comes from the slope and not from the change of height, so a kerb does not throw the car.
    const float following = dot(support.slope, car.velocity);
    const float gap = car.height + (car.climb + gravity * dt / 2) * dt - resting;
    const bool holds = car.footing != Footing::airborne && gap < longest_drop && car.climb - following < take_off_speed;
    const bool is_off_an_edge = !support.found() && car.footing != Footing::placed && car.footing != Footing::level;
    if ((gap > 0 && !holds) || is_off_an_edge) {
        car.height = resting + gap;
        car.climb += gravity * dt;
        car.footing = Footing::airborne;
        return;
    }
    car.height = resting;
    car.climb = following;
    car.tilt += (support.slope - car.tilt) * (dt / (leaning_time + dt));
    car.footing = support.found() ? Footing::grounded : Footing::level;
}

} // namespace crumple::arcade
