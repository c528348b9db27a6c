// Simulated vehicles: each entity's lane in the fleet, and the fleet's step.
#pragma once

#include "models/vehicle/stepper.hpp"
#include "world/globals.hpp"
#include "world/registry.hpp"

namespace crumple::world {

struct VehicleStore {
    DenseMap<std::optional<vehicle::Slot>> slots;
    vehicle::Fleet fleet;

    static StateTable table();
};

/// Each call leaves an entity that is no vehicle alone, unless it returns something.
struct Vehicles {
    VehicleStore& store;
    const Globals& globals;
    const Registry& entities;
    physics::Scene& scene;
    Jobs& jobs;
    vehicle::Stepper stepper;

    bool has(Index index) const { return store.slots[index].has_value(); }
    vehicle::Slot slot(Index index) const { return *store.slots[index]; }
    vehicle::Batch& batch(Index index) { return store.fleet[slot(index)]; }
    const vehicle::Batch& batch(Index index) const { return store.fleet[slot(index)]; }

    void add(Index index);
    void remove(Index index);
    /// Its definition has changed, and has the same wheels and chassis.
    void tune(Index index);
    /// Tells it about its rigid body.
    void fit(Index index, const physics::BodyDef& body);
    /// At rest, with no input and no wear.
    void restart(Index index);
    /// Sets its wheels and gear for this motion.
    void match_wheels(Index index, const physics::Motion& motion);
    /// Its body has just been given an impulse, which its tyres should not take for slip that they had missed.
    void note_impulse(Index index, const physics::Motion& before);
    /// Passes the brakes of `tractor` on to `trailer`. No tractor releases them.
    void tow(Index trailer, std::optional<Index> tractor);

    void step(const Proximity& near, vehicle::HostGround* host_ground);
};

} // namespace crumple::world
