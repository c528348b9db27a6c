// What one hit does to a body.
#pragma once

#include "world/systems/debris.hpp"

namespace crumple::world {

struct Damage {
    DamageStore& store;
    const Globals& globals;
    const Registry& entities;
    physics::Scene& scene;
    const StructureStore& structures;
    const Dents& dents;
    const Motions& motions;
    Cars& cars;
    Vessels& vessels;
    Bodies& bodies;
    Parts& parts;
    Debris& debris;
    Events& events;

    /// To its health, dents, parts and wheels, if it has a damage model.
    void harm(Index index, const damage::LocalHit& hit, Entity other);
    /// To its lattice, if it has one. The shapes of `others` give the dent its own. Returns whether the lattice gave
    /// way. The cooldown is the caller's to keep.
    bool bend(Index index, const damage::LocalHit& hit, std::span<const Entity> others);

private:
    Event& report(EventKind kind, Index index, const damage::LocalHit& hit, Entity other);
    void lose_health(Index index, const damage::LocalHit& hit, Entity other);
    deform::ObstacleRay obstacle_ray(Index index, std::span<const Entity> others) const;
    float standoff(Index carrier, const damage::LocalHit& hit) const;
};

} // namespace crumple::world
