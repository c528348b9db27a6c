#pragma once

#include "physics/contact_report.hpp"
#include "physics/strays.hpp"

namespace crumple::physics {

struct SceneImpl {
    SceneImpl(Jobs& world_jobs, Simd target)
        : jobs(world_jobs), simd(target), islands(bodies, broad_phase, settings, target, jobs) {}

    Jobs& jobs;
    Simd simd;
    Settings settings;
    Bodies bodies;
    Sleep sleep{bodies, settings.bounds};
    BroadPhase broad_phase{bodies, settings, jobs};
    NarrowPhase narrow_phase{bodies, broad_phase, sleep, settings, jobs};
    Islands islands;
    std::uint64_t fixed_revision = 0;
    float dt = 0; ///< Of the step under way.

    // Of the last step.
    ContactReport report{islands};
    std::vector<JointId> broken_joints;
    Strays strays{bodies, settings.bounds};

    // Working memory.
    std::vector<std::pair<std::uint32_t, BlockBits>> awake_blocks;
    std::vector<std::size_t> broken_indices;
    std::vector<BodyId> sleepy;

    /// Calls `visit(id)` for each body that is awake now, on several threads. Each of `visits` goes over a whole block
    /// in its turn: short loops let the processor work on several bodies at once.
    template <class... Visit> void for_each_awake(const Visit&... visits) {
        awake_blocks.clear();
        for (std::uint32_t block = 0; block < bodies.awake().size(); ++block) {
            if (bodies.awake()[block] != 0) {
                awake_blocks.emplace_back(block, bodies.awake()[block]);
            }
        }
        jobs.for_each(awake_blocks.size(), [&](std::size_t i) {
            (for_each_in_block(awake_blocks[i].first, awake_blocks[i].second, visits), ...);
        });
    }

    void forget_last_step() {
        islands.clear();
        report.reset(0);
        broken_joints.clear();
    }
};

} // namespace crumple::physics
