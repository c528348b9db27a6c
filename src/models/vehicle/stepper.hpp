#pragma once

#include "core/jobs.hpp"
#include "core/proximity.hpp"
#include "models/vehicle/fleet.hpp"
#include "models/vehicle/kernel.hpp"

namespace crumple::vehicle {

class HostGround;
struct Workspace;

/// Drives a fleet in a scene: finds the ground, runs the kernel, and gives the impulses to the bodies. It holds caches
/// and working memory, and no state.
class Stepper {
public:
    explicit Stepper(Simd simd);
    ~Stepper();

    void step(Fleet& fleet, physics::Scene& scene, const Proximity& proximity, const StepSettings& settings, Jobs& jobs,
              HostGround* host = nullptr);

private:
    Simd simd_;
    std::vector<Workspace> workspaces_; ///< For each batch.
};

} // namespace crumple::vehicle
