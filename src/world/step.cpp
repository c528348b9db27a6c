// The order of a step.
#include "world/step.hpp"

namespace crumple::world {
namespace {

void report_strays(Simulation& sim) {
    for (const auto& [index, is_unstable] : sim.scene->take_strays()) {
        const EventKind kind = is_unstable ? EventKind::body_unstable : EventKind::body_left_world;
        sim.events.emit(kind, sim.entities.entity(index)).point = sim.motions.pose(index).position;
        if (is_unstable) {
            sim.bodies.restart(index);
        }
    }
    sim.arcade.stop_strays();
}

void report_broken_joints(Simulation& sim) {
    const std::span<const physics::JointId> broken = sim.scene->broken_joints();
    for (const JointId id : std::vector(broken.begin(), broken.end())) {
        const Index holder = holder_of(id);
        const std::optional<DetachablePart>& part = sim.entities.def(holder).components.part;
        part ? sim.parts.tear_off(holder, part->break_force) : sim.joints.report_broken(id);
    }
}

} // namespace

void apply_forces(Simulation& sim, vehicle::HostGround* host_ground) {
    sim.profiler.begin_step();
    sim.drivers.step();
    sim.profiler.note(StepStage::drivers);
    sim.forces.step();
    sim.profiler.note(StepStage::forces);
    sim.stand_ins.step();
    sim.bumps.step();
    sim.profiler.note(StepStage::arcade);
    sim.joints.brake_trailers();
    sim.wading.step();
    sim.flotation.step();
    sim.debris.resist_rolling();
    sim.vessels.find_forces();
    sim.profiler.note(StepStage::forces);
    if (!sim.state.vehicles.fleet.batches().empty() || !sim.state.structures.candidates->empty()) {
        sim.vehicles.find_neighbours();
    }
    sim.profiler.note(StepStage::broad_phase);
    sim.drivers.look();
    sim.profiler.note(StepStage::drivers);
    sim.vehicles.step(host_ground);
    sim.profiler.note(StepStage::vehicles);
    for (const Index reloaded : sim.vessels.apply_forces()) {
        sim.bodies.refit(reloaded);
    }
    sim.profiler.note(StepStage::forces);
}

void move_bodies(Simulation& sim) {
    sim.profiler.resume();
    sim.structures.prepare();
    sim.motions.note_starts(sim.state.structures.awake.indices());
    sim.structures.step();
    sim.profiler.note(StepStage::structures);
    sim.scene->collide(sim.globals.dt(), sim.crushes.take_pairs());
    sim.vessels.catch_up();
    sim.flotation.catch_up();
    sim.profiler.note(StepStage::narrow_phase);
    sim.scene->solve(sim.crushes.find());
    sim.editor.removed.clear();
    sim.parts.let_go.clear();
    sim.globals.frame += 1;
    sim.globals.time += sim.globals.dt();
    sim.globals.water_travel = vessel::carried(sim.globals.water_travel, sim.globals.config.current, sim.globals.dt());
    sim.profiler.note(StepStage::solver);
}

void post_step(Simulation& sim) {
    sim.profiler.resume();
    sim.sensors.step();
    sim.profiler.note(StepStage::narrow_phase);
    sim.crushes.settle();
    sim.structures.settle();
    sim.motions.note_ends();
    sim.profiler.note(StepStage::structures);
    report_strays(sim);
    report_broken_joints(sim);
    sim.scrapes.step(sim.structures.stepper.contacts());
    sim.hits.step(sim.vessel_impacts.step(sim.structures.stepper.contacts()));
    for (const auto& [body, other, hit] : sim.crushes.crushables.squeezes) {
        sim.damage.apply_damage(body, hit, other);
    }
    sim.tearing.step();
    sim.parts.step(sim.joints);
    sim.debris.step();
    sim.events.history.review(sim.events.list);
    sim.events.history.withdraw_before(sim.globals.frame);
    sim.profiler.note(StepStage::damage);
}

void step(Simulation& sim) {
    apply_forces(sim, nullptr);
    move_bodies(sim);
    post_step(sim);
}

} // namespace crumple::world
