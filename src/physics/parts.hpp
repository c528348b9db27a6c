#pragma once

#include "physics/sleep.hpp"
#include "physics/solver.hpp"
#include "physics/sweep.hpp"

namespace crumple::physics {

struct Scene::Parts {
    explicit Parts(Jobs& world_jobs) : jobs(world_jobs), solver(bodies, jobs), sweep(bodies, jobs) {}

    Jobs& jobs;
    Settings settings;
    Bodies bodies;
    Solver solver;
    Sweep sweep;
    Sleep sleep{settings.bounds};
    std::uint64_t fixed_revision = 0;

    // Of the last step.
    std::vector<BodyId> coasting, solved;
    std::vector<JointId> broken_joints;
    std::vector<Stray> strays;
};

/// At the end of a step.
void stop_strays(Scene::Parts& parts);

} // namespace crumple::physics
