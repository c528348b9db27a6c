#pragma once

#include "world/entity_maps.hpp"

#include <crumple/world.hpp>

namespace crumple::world {

/// A world's settings and its clock.
struct Globals {
    std::uint64_t frame = 0;
    WorldConfig config;
    double time = 0; ///< s

    float dt() const { return 1 / config.tick_rate; }

    static StateTable table();
};

} // namespace crumple::world
