#pragma once

#include "core/proximity.hpp"
#include "models/vehicle/fleet.hpp"
#include "physics/scene.hpp"

namespace crumple::world {

/// Finds the pairs of moving bodies that may touch in the coming step, wheels included.
class BroadPhase {
public:
    /// Finds nothing in a world that has neither vehicles nor structures.
    const Proximity& find(const physics::Scene& scene, const vehicle::Fleet& fleet, bool has_structures, float dt,
                          Jobs& jobs);

private:
    Proximity proximity_;
    std::vector<float> overhangs_;
    std::vector<Bounds> boxes_;
    std::vector<Bounds> fat_boxes_; ///< Pairs are searched for again only when a box leaves its fattened one.
};

} // namespace crumple::world
