// A step of one vessel. It takes a motion and gives back a change of velocity, whoever moves the body.
#pragma once

#include "vessel/equations.hpp"

#include <crumple/events.hpp>

namespace crumple::vessel {

struct Outcome {
    Twist change;        ///< In the world's axes, with gravity.
    MassProperties mass; ///< With the water aboard.
    std::uint32_t new_conditions = 0;
    std::uint64_t newly_flooded = 0;
};

/// `body` is what contacts and impulses take the vessel's mass to be. What they did to it since the last step is
/// shared out here over its true mass and the water that it drags along, so `body` need only be close.
Outcome advance(const Design& design, State& state, const MassProperties& body, const physics::Motion& motion,
                Surroundings around, float dt);

/// Appends a copy of `about` for each thing that happened.
void report(const Outcome& outcome, Event about, std::vector<Event>& events);

/// With the vessel's own gravity, if it has one.
Surroundings felt_by(const Design& design, Surroundings around);

/// A vessel that moves itself.
struct Voyage {
    State state;
    MassProperties body;
    physics::Motion motion;
};

Outcome advance(const Design& design, Voyage& voyage, const Surroundings& around, float dt);

} // namespace crumple::vessel
