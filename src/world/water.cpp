#include "world/water.hpp"

#include "vessel/wading.hpp"

namespace crumple::world {
namespace {

void wade_vehicle(Simulation& sim, Index index, const vessel::Surroundings& around) {
    const auto known = sim.state.swamped.find(index);
    const float before = known != sim.state.swamped.end() ? known->second : 0;
    float swamped = before;
    const std::optional<vessel::Twist> change =
        wade(sim.record(index).hull, sim.scene->def(index).mass, sim.scene->motion(index), swamped, around, sim.dt());
    if (swamped == 0) {
        sim.state.swamped.erase(index);
    } else if (swamped != before) {
        sim.state.swamped[index] = swamped;
        sim.scene->wake(index);
    }
    if (change && sim.scene->is_awake(index)) {
        sim.scene->add_velocity(index, change->linear, change->angular);
    }
}

} // namespace

bool has_water(const Simulation& sim) {
    const WorldConfig& config = sim.state.config;
    return config.water_level || !config.waves.empty() || sim.water_surface ||
           std::ranges::any_of(sim.state.boats, [](const Boat& boat) { return boat.design->desc.envelopes.empty(); });
}

vessel::Surroundings surroundings(const Simulation& sim) {
    const WorldConfig& config = sim.state.config;
    freeze(config.waves, vessel::downwards(config.gravity), sim.state.time, sim.ripples);
    return {
        {config.water_level.value_or(0), sim.ripples, sim.water_surface ? &sim.water_surface : nullptr, sim.state.time},
        config.water_density,
        config.gravity,
        config.wind,
        sim.simd};
}

void wade_vehicles(Simulation& sim) {
    if (!has_water(sim)) {
        return;
    }
    const vessel::Surroundings around = surroundings(sim);
    const float crest = around.sea.level + around.sea.reach();
    for (const vehicle::Batch& batch : sim.state.fleet.batches()) {
        for (const vehicle::Occupant& occupant : batch.blueprint->occupants) {
            const Index index = occupant.body;
            if (index != physics::no_body &&
                (sim.scene->bounds(index).min.y < crest || sim.state.swamped.contains(index))) {
                wade_vehicle(sim, index, around);
            }
        }
    }
}

} // namespace crumple::world
