#include "world/simulation.hpp"

namespace crumple::world {

// clang-format off
Simulation::Simulation(std::unique_ptr<Jobs> own_jobs, std::unique_ptr<physics::Scene> own_scene, Simd simd)
    : jobs(std::move(own_jobs)), scene(std::move(own_scene)),
      water{globals, simd},
      dents{globals, entities, state.damage, state.parts},
      motions{entities, *scene, state.arcade, state.damage, state.parts, dents},
      queries{entities, *scene, state.arcade, dents, motions},
      sensors{state.sensors, entities, *scene, queries, events},
      cutouts{entities, state.parts, assets},
      panes{state.damage, entities, state.parts, dents, motions, events, Glazings(cutouts)},
      vehicles{state.vehicles, globals, entities, *scene, *jobs, vehicle::Stepper(simd)},
      arcade{state.arcade, globals, entities, events},
      cars{entities, *scene, state.damage, vehicles, arcade},
      vessels{state.vessels, globals, entities, water, *scene, events, *jobs},
      wading{state.wading, globals, entities, state.vehicles, cars, vessels, *scene},
      flotation{state.flotation, globals, entities, state.parts, vessels, *scene, *jobs},
      vessel_impacts{globals, entities, vessels, *scene},
      bodies{entities, *scene, state.damage, state.structures, state.parts, dents, motions, vehicles, arcade, cars,
             vessels, wading, flotation},
      drivers{state.drivers, globals, entities, motions, cars, events, {queries, state.drivers.drivers}},
      forces{state.forces, globals, *scene, motions, arcade},
      joints{state.joints, entities, *scene, vehicles, events},
      parts{state.parts, globals, entities, *scene, state.damage, state.debris, dents, motions, panes, bodies, events},
      scrapes{state.damage, globals, entities, *scene, dents, cars, events},
      structures{state.structures, globals, entities, *scene, state.damage, panes, bodies, cars, events, *jobs,
                 structure::StructureSolver(simd)},
      crushes{state.structures, globals, entities, *scene, *jobs,
              {state.structures, entities, *scene, assets, state.damage, panes, bodies, cars, events, *jobs}},
      bumps{state.arcade, globals, entities, *scene, state.damage, motions, events, *jobs, arcade::TrafficSolver(simd)},
      editor{state, *scene, motions, arcade, cars, bodies, joints, parts, drivers, events},
      stand_ins{state.arcade.traffic, entities, *scene, motions, editor, events},
      debris{state.debris, globals, entities, *scene, assets, motions, cars, parts, editor, events},
      damage{state.damage, globals, entities, *scene, state.structures, dents, motions, cars, vessels, bodies, parts,
             debris, events},
      hits{state.damage, globals, entities, *scene, motions, parts, damage},
      tearing{state, *scene, cars, bodies, joints, parts, editor, damage, events},
      view{entities, *scene, state.damage, state.parts, dents, motions, cars, vessels, debris, *jobs,
           Looks(entities, state.parts, panes, simd)},
      debug_lines{globals, entities, *scene, state.damage, motions, cars} {
    scene->save(empty_scene);
}
// clang-format on

Simulation::~Simulation() = default;

void Simulation::configure(const WorldConfig& config) {
    if (config.water_level != globals.config.water_level || config.water_density != globals.config.water_density) {
        const auto wake = [&](Index index) {
            if (scene->has_body(index)) {
                scene->wake(index);
            }
        };
        std::ranges::for_each(state.vessels.bodies.indices(), wake);
        std::ranges::for_each(state.flotation.velocities.indices(), wake);
    }
    globals.config = config;
    scene->configure({config.gravity, config.sleeping, config.fast_collisions, globals.bounds()});
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    state.hash(hasher);
    scene->hash(hasher);
    return hasher.value();
}

void Simulation::save(Saved& saved) const {
    saved.state = state;
    scene->save(saved.scene);
    saved.placings = motions.placings;
}

void Simulation::restore(const Saved& saved) {
    const FloatMode mode;
    events.shift_origin({globals.origin, saved.state.globals.origin});
    state = saved.state;
    scene->restore(saved.scene);
    motions.placings = saved.placings;
    structures.stepper.forget_contacts();
    ++restores;
}

} // namespace crumple::world
