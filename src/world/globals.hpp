#pragma once

#include "world/entity_maps.hpp"
#include "world/origin.hpp"

#include <crumple/world.hpp>

namespace crumple::world {

/// A world's settings, its clock and its origin.
struct Globals {
    std::uint64_t frame = 0;
    WorldConfig config;
    double time = 0; ///< s
    DVec3 origin;
    DVec3 water_travel; ///< m, that the current has carried the waves.

    float dt() const { return 1 / config.tick_rate; }
    /// Those of the settings, measured from the origin.
    Bounds bounds() const;

    static StateTable table();
};

} // namespace crumple::world
