// Applies one hit to a body.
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

    /// Damages its health, dents, parts and wheels, if it has a damage model, and its panes.
    void apply_damage(Index index, const damage::LocalHit& hit, Entity other);
    /// Deforms its lattice, if it has one, by the shapes of `others`. Returns whether the lattice yielded. The caller
    /// enforces the cooldown.
    bool bend(Index index, const damage::LocalHit& hit, std::span<const Entity> others);

private:
    Event& report(EventKind kind, Index index, const damage::LocalHit& hit, Entity other);
    void lose_health(Index index, const damage::LocalHit& hit, Entity other);
    deform::ObstacleRay obstacle_ray(Index index, std::span<const Entity> others) const;
    float standoff(Index carrier, const damage::LocalHit& hit) const;
};

} // namespace crumple::world
