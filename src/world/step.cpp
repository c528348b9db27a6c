// The order of a step.
#include "world/step.hpp"

#include "core/error.hpp"
#include "world/debris.hpp"
#include "world/drivers.hpp"
#include "world/hits.hpp"
#include "world/joints.hpp"
#include "world/strays.hpp"
#include "world/structures.hpp"
#include "world/traffic.hpp"
#include "world/vessels.hpp"
#include "world/water.hpp"

namespace crumple::world {

const Proximity& apply_forces(Simulation& sim, vehicle::HostGround* host_ground) {
    State& state = sim.state;
    drive_paths(sim);
    step_traffic(sim);
    brake_trailers(sim);
    wade_vehicles(sim);
    float_vessels(sim);
    const Proximity& near = sim.nearness.find(*sim.scene, state.fleet, !state.structured->empty(), sim.dt(), sim.jobs);
    sim.stepper.step(state.fleet, *sim.scene, near, {sim.dt(), state.config.gravity}, sim.jobs, host_ground);
    push_vessels(sim);
    sim.scene->stop_unsound();
    return near;
}

Status move_bodies(Simulation& sim, const Proximity& near) {
    step_structures(sim, near);
    CRUMPLE_TRY(sim.scene->step(sim.dt()));
    sim.departed.clear();
    sim.state.frame += 1;
    sim.state.time += sim.dt();
    return {};
}

void take_consequences(Simulation& sim) {
    settle_structures(sim);
    report_strays(sim);
    report_broken_joints(sim);
    take_hits(sim);
    age_debris(sim);
    sim.journal.review(sim.events);
    sim.journal.withdraw_before(sim.state.frame);
}

Status step(Simulation& sim) {
    CRUMPLE_TRY(move_bodies(sim, apply_forces(sim, nullptr)));
    take_consequences(sim);
    return {};
}

} // namespace crumple::world
