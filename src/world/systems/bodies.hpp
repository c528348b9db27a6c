// An entity's body: a rigid one, with its own colliders and those of the parts that it carries, or an arcade car.
#pragma once

#include "world/systems/cars.hpp"
#include "world/systems/motions.hpp"
#include "world/systems/structure_store.hpp"
#include "world/systems/vessels.hpp"
#include "world/systems/wading.hpp"

namespace crumple::world {

struct Bodies {
    Registry& entities;
    physics::Scene& scene;
    DamageStore& damage;
    StructureStore& structures;
    const PartStore& parts;
    const Dents& dents;
    const Motions& motions;
    Vehicles& vehicles;
    ArcadeCars& arcade;
    Cars& cars;
    Vessels& vessels;
    Wading& wading;

    /// With the parts that are still on, and with its mass where it would be had no structure moved it. `bent` takes
    /// the main collider from the lattice.
    physics::BodyDef assemble(Index index, bool bent) const;

    /// Makes the body, the vehicle, the vessel, the health and the lattice that the definition describes, all as new.
    /// An entity with no body just takes the pose.
    void build(Index index, const physics::Motion& motion);
    /// Its joints have been taken off, and its parts are all attached.
    void destroy(Index index);
    /// Gives a rigid body its present colliders and mass, after a part, the lattice or its load has changed.
    void refit(Index index);
    /// Undamaged. The caller refits it.
    void renew_damage(Index index);
    /// Whatever blew its motion up may linger in its engine, wheels or tanks, so those start anew.
    void restart(Index index);

    /// Its swinging parts come along.
    void move(Index index, const physics::Motion& motion);
    /// Also sets a vehicle's wheels and gear to match.
    void set_motion(Index index, const physics::Motion& motion);
    void set_velocity(Index index, Vec3 linear, Vec3 angular);
    /// At a point in the world, or else at the centre of mass.
    void apply_impulse(Index index, Vec3 impulse, std::optional<Vec3> point);

private:
    physics::BodyDef present_def(Index index);
};

} // namespace crumple::world
