// A step of one vessel. It returns a change of velocity, and the caller moves the body.
#pragma once

#include "models/vessel/state.hpp"

#include <crumple/events.hpp>

namespace crumple::vessel {

struct StepResult {
    Twist change;        ///< In the world's axes, with gravity.
    MassProperties mass; ///< With the water aboard.
    Twist added_mass;    ///< Along its axes, and about them.
    std::uint32_t new_conditions = 0;
    std::uint64_t newly_flooded = 0;
    bool is_restless = false; ///< It must not sleep.
};

/// What contacts, wheels and impulses have done to the velocity since the last step.
Twist outside_change(const LastStep& last_step, const MassProperties& body, const physics::Motion& motion);

/// `body` is the mass that contacts and impulses use. Their impulse since the last step is reapplied here to the true
/// mass and the added mass, so `body` need only be approximate.
StepResult advance(const Design& design, State& state, const MassProperties& body, const physics::Motion& motion,
                   Surroundings surroundings, float dt);

/// Appends a copy of `prototype` for each thing that happened.
void report(const StepResult& result, Event prototype, std::vector<Event>& events);

/// With the vessel's own gravity, if it has one.
Surroundings with_own_gravity(const Design& design, Surroundings surroundings);

/// A vessel outside any world, which integrates its own motion.
struct FreeVessel {
    State state;
    MassProperties body;
    physics::Motion motion;
};

StepResult advance(const Design& design, FreeVessel& craft, const Surroundings& surroundings, float dt);

} // namespace crumple::vessel
