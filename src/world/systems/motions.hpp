// Where any entity is and how it moves, whether it has a body, rides on one or has neither. It only reads.
#pragma once

#include "world/systems/arcade_cars.hpp"
#include "world/systems/dents.hpp"

namespace crumple::world {

struct Motions {
    const Registry& entities;
    const physics::Scene& scene;
    const ArcadeStore& arcade;
    const DamageStore& damage;
    const PartStore& parts;
    const Dents& dents;

    physics::Motion of(Index index) const;
    Pose pose(Index index) const;
    /// Where it was, `lag` of the way back through the last step.
    Pose pose(Index index, float lag) const;
    /// Whether it has a velocity of its own.
    bool can_move(Index index) const;
    /// With the parts that are still on. Zero for what is neither dynamic, a part nor an arcade car.
    MassProperties mass(Index index) const;
    /// The velocity of the point of a body that is at `point` in the world.
    Vec3 velocity_at(Index body, Vec3 point) const;
};

} // namespace crumple::world
