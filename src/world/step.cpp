// The order of a step.
#include "world/debris.hpp"
#include "world/drivers.hpp"
#include "world/hits.hpp"
#include "world/joints.hpp"
#include "world/simulation.hpp"
#include "world/structures.hpp"
#include "world/traffic.hpp"
#include "world/vessels.hpp"
#include "world/water.hpp"

#include "core/error.hpp"

namespace crumple::world {

Status step(Simulation& sim) {
    State& state = sim.state;
    const float dt = sim.dt();

    drive_paths(sim);
    step_traffic(sim);
    brake_trailers(sim);
    wade_vehicles(sim);
    float_vessels(sim);
    const Proximity& near = sim.nearness.find(*sim.scene, state.fleet, !state.structured->empty(), dt);
    sim.stepper.step(state.fleet, *sim.scene, near, {dt, state.config.gravity}, sim.jobs);
    push_vessels(sim);
    step_structures(sim, near);
    CRUMPLE_TRY(sim.scene->step(dt));
    sim.departed.clear();
    state.frame += 1;
    state.time += dt;

    settle_structures(sim);
    report_broken_joints(sim);
    take_hits(sim);
    age_debris(sim);
    return {};
}

} // namespace crumple::world
