// What a driver sees of the world: the bodies along its way, and the walls beside it.
#pragma once

#include "models/driver/lanes.hpp"
#include "world/sensing/queries.hpp"

namespace crumple::world {

struct Lookout {
    const Queries& queries;

    std::vector<Index> ignored, found;
    std::vector<driver::Obstacle> obstacles;

    /// The moving bodies and arcade cars in a box that are worth steering round, in order. `quarry` is not.
    std::span<const driver::Obstacle> obstacles_in(const Bounds& box, Index car, Entity quarry);
    /// The driver's room to pass, less what fixed bodies take of it.
    driver::Room room_along(const driver::Corridor& corridor, Index car, const driver::Motion& motion) const;
};

} // namespace crumple::world
