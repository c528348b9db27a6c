// Puts vessels on the world's rigid bodies, and passes motion, forces and hits between the two.
#pragma once

#include "models/vessel/step.hpp"
#include "world/events.hpp"
#include "world/registry.hpp"
#include "world/systems/water.hpp"

namespace crumple::world {

struct VesselBody {
    vessel::DesignPtr design;
    vessel::State state;
    float mass = 0; ///< kg, in the last step.

    static Type table();
};

struct VesselStore {
    SparseMap<VesselBody> bodies;

    static StateTable table();
};

/// Calls ignore entities that are not vessels.
struct Vessels {
    VesselStore& store;
    const Globals& globals;
    const Registry& entities;
    const Water& water;
    physics::Scene& scene;
    Events& events;
    Jobs& jobs;
    std::vector<vessel::StepResult> outcomes; ///< Of this step, for each vessel.
    std::vector<std::size_t> awake, sleepers; ///< In this step, by their places in the store.

    /// A world is dry, even below a height of zero, until it is given a water level, waves, a surface or a boat.
    bool has_water() const;

    /// Adds a new vessel, replacing any at this index.
    void add(Index index, const Pose& pose);
    void remove(Index index) { store.bodies.erase(index); }
    /// Stores the dry mass, and returns it with the water aboard added.
    MassProperties load(Index index, const MassProperties& dry);
    /// Call it after setting the motion directly, so that the jump is not taken for an outside force.
    void forget_last_step(Index index);
    /// Call it after a change of velocity that has already been shared with the added mass.
    void accept_velocity(Index index);
    /// Holes a hull that has VehicleDamage, by the `energy` that it took from a blow at `speed`. The point and the
    /// direction are in its own frame.
    void breach(Index index, Vec3 point, Vec3 direction, float speed, float energy, Entity other);
    /// Closes its breaches and pumps it out.
    void repair(Index index);

    /// Works out what the water and the air do in this step, from the velocities that the last one left.
    void find_forces();
    /// Applies the velocity changes, after wheels on a deck have read the old velocity. Returns the bodies whose mass
    /// has changed, for the caller to refit.
    std::vector<Index> apply_forces();
    /// Gives the vessels that have been woken since `find_forces` their forces after all.
    void catch_up();
    /// For a vessel that has been awake in this step.
    const vessel::StepResult& outcome_of(Index index) const;

private:
    void advance_awake(const vessel::Surroundings& around);
};

} // namespace crumple::world
