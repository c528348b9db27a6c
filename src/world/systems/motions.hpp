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

    /// A body that the last step placed, as it does a structure's. Only drawing depends on these.
    struct Placed {
        Index index = 0;
        Pose from, to;
    };
    std::vector<Placed> placings; ///< In order.

    /// These two go around the part of a step that places some bodies.
    void note_starts(std::span<const Index> bodies);
    void note_ends();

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
