// What the harnesses that need a world share.
#pragma once

#include "fuzz/harness.hpp"

#include <crumple/control.hpp>

namespace crumple::fuzz {

/// A new world, whose commands are confined to a folder.
struct Stage {
    explicit Stage(const std::filesystem::path& folder);

    /// Gives the first refusal.
    Status run(std::string_view commands);

    World world;
    Controller controller;
};

/// Calls `visit` with the stage and its folder after each of tests/fuzz/seeds/*.jsonc that needs no second file.
void for_each_seed_world(const std::function<void(Stage& stage, const std::filesystem::path& folder)>& visit);

/// Steps, reads and changes a world that a parser has filled. Any call may be refused.
void use(World& world);

} // namespace crumple::fuzz
