// Collisions of vessels. The solver knows one mass for a body, but a hull drags more water sideways than ahead. So each
// impact that it has just solved is solved again, with the added mass.
#pragma once

#include "world/systems/vessels.hpp"

namespace crumple::world {

struct VesselImpacts {
    const Globals& globals;
    const Registry& entities;
    Vessels& vessels;
    physics::Scene& scene;
    std::vector<physics::SolvedContact> pushes;

    /// Corrects the velocities, and holes the hulls. Returns `others`, followed by the impulses that it has added.
    std::span<const physics::SolvedContact> step(std::span<const physics::SolvedContact> others);
};

} // namespace crumple::world
