// The forces and torques that the host has added to the next step.
#pragma once

#include "world/systems/motions.hpp"

#include <map>

namespace crumple::world {

/// At the centre of mass, in world axes.
struct Wrench {
    Vec3 force, torque;

    static Type table();
};

struct ForceStore {
    std::map<Index, Wrench> pending; ///< A tree, since a game adds thousands in any order.

    static StateTable table();
};

struct Forces {
    ForceStore& store;
    const Globals& globals;
    physics::Scene& scene;
    const Motions& motions;
    ArcadeCars& arcade;

    void add(Index index, const Wrench& wrench);
    void step();
};

} // namespace crumple::world
