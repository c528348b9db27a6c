// An entity's body: a rigid one, with its own colliders and those of the parts that it carries, or an arcade car.
#pragma once

#include "world/systems/cars.hpp"
#include "world/systems/flotation.hpp"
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
    Flotation& flotation;

    /// The body with its attached parts and its undeformed mass distribution. `bent` takes the main collider from the
    /// lattice.
    physics::BodyDef assemble(Index index, bool bent) const;

    /// Whether a part is a hinged panel of its carrier's skin. The carrier's own collider then stands for it.
    bool is_flush(Index part) const;

    /// Creates the body, vehicle, vessel, health and lattice from the definition. An entity with no body just takes the
    /// pose.
    void build(Index index, const physics::Motion& motion);
    /// Requires that its joints are removed and its parts are all attached.
    void destroy(Index index);
    /// Updates a rigid body's colliders and mass, after its parts, lattice or load have changed.
    void refit(Index index);
    /// Clears the damage. The caller refits the body.
    void reset_damage(Index index);
    /// Resets the engine, wheels and tanks after a blow-up, since they may hold invalid values.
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
