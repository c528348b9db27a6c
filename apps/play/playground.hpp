// An island with things to jump over, slide on and run into.
#pragma once

#include <crumple/world.hpp>

namespace crumple::play {

/// A name that is shown at a place.
struct Sign {
    Vec3 place;
    std::string text;
};

struct Playground {
    static constexpr float water_level = -1.2f;
    /// A car starts at the origin and faces the wall, whose face is this far along +Z.
    static constexpr float wall_distance = 60;
    /// Where a boat starts, facing +Z.
    static constexpr Vec3 mooring{132, water_level, -20};
};

/// Adds it to the world, under names that start with `Playground.`
Result<std::vector<Sign>> add_playground(World& world);

} // namespace crumple::play
