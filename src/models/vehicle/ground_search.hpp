// Finding the ground under one vehicle's wheels, in the rigid bodies of a scene.
#pragma once

#include "models/vehicle/sift.hpp"

namespace crumple::vehicle {

/// What one wheel found.
struct Support {
    physics::BodyId body;
    ProbeHit touch;
    float friction;
    Surface surface;
    bool moves;
};

struct GroundSearch {
    const physics::Scene& scene;
    Sift* sift;
    Frame frame;
    Quat rotation;
    Vec3 velocity;
    Bounds hull;   ///< In the chassis frame, around all that the chassis may sweep through in this step.
    Bounds wheels; ///< In the chassis frame.
    std::span<const Probe> probes;
    std::span<const physics::BodyId> neighbours; ///< The moving bodies nearby.
};

/// Gives each probe its support, with `no_body` for none. Returns whether the hull is clear of fixed bodies.
bool find_ground(const GroundSearch& search, GroundCache& cache, std::span<Support> supports);

} // namespace crumple::vehicle
