// The forces and torques that the host has added to the next step.
#pragma once

#include "world/systems/motions.hpp"

namespace crumple::world {

/// At the centre of mass, in world axes.
struct Wrench {
    Vec3 force, torque;

    static Type table();
};

struct ForceStore {
    SparseMap<Wrench> pending;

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
