// Arcade cars among the rigid bodies that move: they hit them, bear them, and ride on them.
#pragma once

#include "models/arcade/chassis.hpp"
#include "models/arcade/circle_grid.hpp"

namespace crumple::arcade {

/// A kinematic body under a car, or a dynamic one that is no lighter than the car.
struct Deck {
    std::uint32_t slot = 0; ///< Of the car.
    GroundSample ground;    ///< Under the car as the step ends.
    VecXZ velocity;         ///< With which it carries the car. Zero, as is the next, until the car stands on it.
    float yaw_rate = 0;
};

/// Holds only working memory.
class MovingBodies {
public:
    /// Adds to the cars' responses and to the bodies' velocities, and appends one bump for each pair that touches. It
    /// passes over the traffic's obstacles, except as decks.
    void meet(const Traffic& traffic, physics::Scene& scene, float gravity, float dt, std::span<Response> responses,
              std::vector<Bump>& bumps);

    /// Those that `meet` found for a run of cars, in order.
    std::span<const Deck> decks(std::size_t first, std::size_t end) const {
        return {std::ranges::lower_bound(decks_, first, {}, &Deck::slot),
                std::ranges::lower_bound(decks_, end, {}, &Deck::slot)};
    }

private:
    void index_bodies(const physics::Scene& scene, float dt);

    CircleGrid grid_;
    std::vector<Circle> circles_;
    std::vector<physics::BodyId> near_;
    std::vector<Deck> decks_;
};

} // namespace crumple::arcade
