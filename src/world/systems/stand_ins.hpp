// Turns each arcade car with a StandIn into its vehicle, just before it meets a moving rigid body.
#pragma once

#include "models/arcade/circle_grid.hpp"
#include "world/editor.hpp"

namespace crumple::world {

struct StandIns {
    const arcade::Traffic& traffic;
    const Registry& entities;
    const physics::Scene& scene;
    const Motions& motions;
    Editor& editor;
    Events& events;
    arcade::CircleGrid body_grid; ///< The moving rigid bodies.
    std::vector<arcade::Circle> body_circles;
    std::vector<Index> nearby_bodies;

    void step();

private:
    void find_nearby_bodies();
};

} // namespace crumple::world
