// Arcade cars, which move themselves and have no rigid body. bumps.hpp has their step.
#pragma once

#include "models/arcade/traffic.hpp"
#include "world/events.hpp"
#include "world/registry.hpp"
#include "world/sensing/car_index.hpp"

namespace crumple::world {

struct ArcadeStore {
    arcade::Traffic traffic;
    arcade::Touching touching;
    mutable CarIndex index;

    static StateTable table();
};

struct ArcadeCars {
    ArcadeStore& store;
    const Globals& globals;
    const Registry& entities;
    Events& events;

    bool has(Index index) const { return store.traffic.has(index); }
    arcade::Car& car(Index index) { return store.traffic[index]; }
    const arcade::Car& car(Index index) const { return store.traffic[index]; }

    /// Adds a new car from the entity's definition.
    void add(Index index, const physics::Motion& motion);
    void remove(Index index);
    /// Updates the traffic from the entity's definition, as a car, an obstacle or neither.
    void update(Index index);
    /// For any entity that is being removed, since another may take its index.
    void forget(Index index);

    void set_motion(Index index, const physics::Motion& motion);
    void nudge(Index index, Vec3 shift, Vec3 velocity);
    void set_keyboard_input(const VehicleInput& input);
    /// A car with a StandIn has its vehicle's wheels, for drawing.
    void read_telemetry(Index index, Telemetry& telemetry) const;
    /// m. How far to lift a vehicle that replaces this car, so that its bump stops do not launch it.
    float lift_for(Index index, const VehicleDesc& vehicle) const;

    /// Stops and reports those that have left the world.
    void stop_strays();
};

} // namespace crumple::world
