#pragma once

#include "core/jobs.hpp"
#include "core/proximity.hpp"
#include "vehicle/fleet.hpp"
#include "vehicle/ground_search.hpp"
#include "vehicle/kernel.hpp"

namespace crumple::vehicle {

class HostGround;

/// Drives a fleet in a scene: finds the ground, runs the kernel, and gives the impulses to the bodies. It holds caches
/// and working memory, and no state.
class Stepper {
public:
    explicit Stepper(Simd simd) : kernel_(kernel_for(simd)), sift_(sift_for(simd)) {}

    void step(Fleet& fleet, physics::Scene& scene, const Proximity& proximity, const Tick& tick, Jobs& jobs,
              HostGround* host = nullptr);

private:
    /// A wheel that stands on a dynamic body.
    struct Reaction {
        std::size_t lane, wheel;
        physics::BodyId body;
        float share; ///< Of the wheel's impulse, which is less than all for a very light body.
    };

    struct Workspace {
        ChassisExchange chassis;
        std::array<GroundCache, lane_count> caches;
        std::vector<Reaction> reactions;
        std::uint32_t clear = 0, to_wake = 0; ///< One bit for each lane.
    };

    void sense(Batch& batch, std::size_t lane, Workspace& work, const physics::Scene& scene, const Proximity& proximity,
               float dt, HostGround* host) const;
    static void stand_on_dynamic(Batch& batch, Reaction reaction, std::span<const Support> supports,
                                 const physics::Scene& scene, Vec3 point, Workspace& work);
    static void push_chassis(const Batch& batch, Workspace& work, physics::Scene& scene, const Proximity& proximity);
    static void push_back(const Batch& batch, const Workspace& work, physics::Scene& scene);

    Kernel* kernel_;
    Sift* sift_;
    std::vector<Workspace> workspaces_;
};

} // namespace crumple::vehicle
