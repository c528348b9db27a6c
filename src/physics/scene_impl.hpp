#pragma once

#include "physics/sleep.hpp"
#include "physics/solver.hpp"
#include "physics/strays.hpp"
#include "physics/sweep.hpp"

namespace crumple::physics {

/// What a step does with some of the movers.
struct alignas(64) Run {
    std::vector<BodyId> coasting;
    std::vector<BodyId> for_mirror; ///< All but those that also coasted before.
};

struct SceneImpl {
    explicit SceneImpl(Jobs& world_jobs) : jobs(world_jobs), solver(bodies, jobs), sweep(bodies, jobs) {}

    Jobs& jobs;
    Settings settings;
    Bodies bodies;
    Solver solver;
    Sweep sweep;
    Sleep sleep{settings.bounds};
    std::uint64_t fixed_revision = 0;

    // Of the last step.
    std::vector<Run> runs;
    std::vector<BodyId> solved;
    std::vector<JointId> broken_joints;
    Strays strays{bodies, settings.bounds};

    /// Calls `visit(run, ids)` for all the movers, on several threads.
    template <class Visit> void for_each_run(const Visit& visit) {
        const std::span<const BodyId> all = bodies.movers();
        runs.resize((all.size() + bodies_per_run - 1) / bodies_per_run);
        jobs.for_each_run(all.size(), bodies_per_run, [&](std::size_t first, std::size_t end) {
            visit(runs[first / bodies_per_run], all.subspan(first, end - first));
        });
    }
};

} // namespace crumple::physics
