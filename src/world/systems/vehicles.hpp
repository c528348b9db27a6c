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

/// Calls that return nothing ignore entities that are not vehicles.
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
    /// Applies a changed definition that has the same wheels and chassis.
    void tune(Index index);
    /// Updates its mass and bounds from its rigid body.
    void fit(Index index, const physics::BodyDef& body);
    /// Resets it to rest, with no input and no damage.
    void restart(Index index);
    /// After the chassis has been put somewhere else.
    void resettle(Index index);
    /// Sets its wheels and gear for this motion.
    void match_wheels(Index index, const physics::Motion& motion);
    /// Call it before the vehicle is moved. The scene wakes what its chassis touches, and this what its wheels stand
    /// on.
    void wake_supports(Index index);
    /// Call it after an impulse on a body, so that no tyre integrates the jump as slip.
    void note_impulse(Index index, const physics::Motion& before);
    /// The same, only for the vehicles that stand on it.
    void note_deck_change(Index deck, const physics::Motion& before);
    /// Copies the brakes of `tractor` to `trailer`. Without a tractor, it releases them.
    void tow(Index trailer, std::optional<Index> tractor);

    /// Has the scene find which moving bodies are near each other, wheels included.
    void find_neighbours();
    void step(vehicle::HostGround* host_ground);

private:
    void expect_slip(Index vehicle, Index changed, const physics::Motion& before);
};

} // namespace crumple::world
