// The step of arcade traffic, and what its bumps do to the rest of the world.
#pragma once

#include "models/arcade/solver.hpp"
#include "world/systems/motions.hpp"

namespace crumple::world {

struct Bumps {
    ArcadeStore& store;
    const Globals& globals;
    const Registry& entities;
    physics::Scene& scene;
    DamageStore& damage;
    const Motions& motions;
    Events& events;
    Jobs& jobs;
    arcade::TrafficSolver stepper;
    std::vector<arcade::Obstacle> obstacles;

    void step();

private:
    void find_obstacles();
    void report(EventKind kind, const arcade::Bump& bump);
    void record_hit(const arcade::Bump& bump, std::size_t side);
    void apply(const arcade::Bump& bump);
};

} // namespace crumple::world
