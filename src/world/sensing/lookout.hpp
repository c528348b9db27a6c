// What a driver sees of the world: the bodies along its way, the walls and edges beside it, and the road.
#pragma once

#include "models/driver/driver.hpp"
#include "world/sensing/queries.hpp"
#include "world/sensing/scenery.hpp"

namespace crumple::world {

struct Lookout {
    const Queries& queries;
    const SparseMap<driver::State>& drivers;

    Scenery scenery{queries.scene};
    std::vector<Index> ignored, found;
    std::vector<driver::Obstacle> obstacles;

    /// The moving bodies and arcade cars in a box that are worth steering round, in order. `quarry` is not.
    std::span<const driver::Obstacle> obstacles_in(const Bounds& box, Index car, Entity quarry);
    /// How much of an offset from a place on its way a car can take, with `margin` to spare: walls and the edge of the
    /// road may leave it less. `passed` is a body that stands there.
    float room_for(float offset, float margin, const driver::RoutePoint& place, Index car, float speed,
                   Index passed = physics::no_body) const;
    /// The fixed ground at a place that is `away` from a car, at whatever height the road may have got to.
    std::optional<physics::Material> road_at(Vec3 place, float away, Index car) const;
    Scenery::Viewer viewer(Index car, Entity quarry, float speed) const;
};

} // namespace crumple::world
