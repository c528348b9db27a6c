// Finding the ground under one vehicle's wheels, in the rigid bodies of a scene.
#pragma once

#include "models/vehicle/triangle_culling.hpp"

namespace crumple::vehicle {

/// The ground hit of one wheel.
struct WheelHit {
    physics::BodyId body;
    ProbeHit probe_hit;
    float friction;
    Surface surface;
    bool moves;
};

struct GroundSearch {
    const physics::Scene& scene;
    CullTriangles* cull;
    Frame frame;
    Quat rotation;
    Vec3 velocity;
    Bounds hull;   ///< In the chassis frame, around all that the chassis may sweep through in this step.
    Bounds wheels; ///< In the chassis frame.
    std::span<const Probe> probes;
    std::span<const physics::BodyId> neighbours; ///< The moving bodies nearby.
};

/// Finds each probe's nearest hit, with `no_body` for a miss. Returns whether the hull is clear of fixed bodies.
bool find_ground(const GroundSearch& search, GroundCache& cache, std::span<WheelHit> wheel_hits);

} // namespace crumple::vehicle
