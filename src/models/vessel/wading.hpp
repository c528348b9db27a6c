// A car in the water: a box that holds air, and leaks.
#pragma once

#include "models/vessel/equations.hpp"
#include "models/vessel/surroundings.hpp"

namespace crumple::vessel {

/// The change of velocity due to the water, or none for a car that is clear of it. `swamped` is the fraction of the
/// car's air that water has replaced. It drains again on land.
std::optional<Twist> wade(const Bounds& chassis, const MassProperties& body, const physics::Motion& motion,
                          float& swamped, const Surroundings& surroundings, float dt);

/// A combustion engine's air intake. The engine stalls once it is full, and starts again once it has drained.
struct Intake {
    float water = 0; ///< From 0 to 1.
    std::uint32_t is_stalled = 0;

    void breathe(bool is_under_water, float dt);

    static Type table();
};

} // namespace crumple::vessel
