// Builds a world with something to drive from the options of `crumple play`.
#pragma once

#include "examples/demolition/race.hpp"
#include "options.hpp"
#include "playground.hpp"

#include <filesystem>

namespace crumple::play {

struct Level {
    std::string title;
    std::filesystem::path scene; ///< Empty unless it came from a scene's file.
    std::vector<Sign> signs;
    Entity player;        ///< None when a scene has nothing to steer.
    bool is_bare = false; ///< A car and a floor, as `crumple rig` writes them.
    std::optional<demolition::Race> race;
};

/// `world` is empty.
Result<Level> load_level(World& world, const Options& options);

/// Cars and vessels that have no driver or, if there are none, those that have. Trailers are left out.
std::vector<Entity> steerable(const World& world);

} // namespace crumple::play
