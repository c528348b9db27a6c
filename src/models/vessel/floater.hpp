// Simple buoyancy, for any rigid body. The water is a plane that fits the waves over the body's extent.
#pragma once

#include "models/vessel/displacer.hpp"
#include "models/vessel/equations.hpp"
#include "models/vessel/surroundings.hpp"

namespace crumple::vessel {

struct Floater {
    const Displacer* shape = nullptr;
    const MassProperties* mass = nullptr;
    physics::Motion motion;
    /// The velocity that the last step left, and then the one that this leaves. What contacts and joints have changed
    /// in between is shared with the added mass.
    Twist* velocity = nullptr;
    Twist change; ///< What the step makes of it, with gravity, in the world's axes.
    bool is_restless = false;
};

void advance(std::span<Floater> floaters, const Surroundings& surroundings, float dt);

} // namespace crumple::vessel
