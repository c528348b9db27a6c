// What a driver sees of the world: the bodies along its way, and the walls and edges beside it.
#pragma once

#include "models/driver/driver.hpp"
#include "world/sensing/queries.hpp"

namespace crumple::world {

struct Lookout {
    const Queries& queries;
    const SparseMap<driver::State>& drivers;

    std::vector<Index> ignored, found;
    std::vector<driver::Obstacle> obstacles;

    /// The moving bodies and arcade cars in a box that are worth steering round, in order. `quarry` is not.
    std::span<const driver::Obstacle> obstacles_in(const Bounds& box, Index car, Entity quarry);
    /// How much of an offset from its corridor a car can take: walls and the edge of the road may leave it less.
    float room_for(float offset, const driver::Corridor& corridor, Index car, const driver::Motion& motion) const;
};

} // namespace crumple::world
