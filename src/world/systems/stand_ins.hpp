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
    arcade::CircleGrid threats; ///< The rigid bodies that stand-ins look out for.
    std::vector<arcade::Circle> threat_circles;
    std::vector<Index> near_threats;

    void step();

private:
    void find_threats();
};

} // namespace crumple::world
