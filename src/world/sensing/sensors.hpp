// Reports what enters and leaves each sensor.
#pragma once

#include "world/sensing/queries.hpp"

namespace crumple::world {

/// A sensor, and something that overlaps it.
using SensedPair = std::array<Entity, 2>;

struct SensorStore {
    std::vector<SensedPair> inside; ///< In order.

    static StateTable table();
};

struct Sensors {
    SensorStore& store;
    const Registry& entities;
    const physics::Scene& scene;
    const Queries& queries;
    Events& events;

    std::vector<std::pair<Index, Index>> sensed;
    std::vector<Index> cars;
    std::vector<SensedPair> inside;

    void step();
};

} // namespace crumple::world
