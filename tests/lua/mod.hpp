// A world, and a folder from which scripts are run in it.
#pragma once

#include "bindings/lua/script.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <list>

namespace crumple::test {

/// Lua for a floor, a wall 12 m ahead, and a car that is about to hit it.
inline const std::string crash_scene = R"(
    sdk.physics.spawn("Floor", {body_type = "static", position = {0, -0.5, 0},
                                shape = {type = "box", half_extents = {50, 0.5, 50}}})
    sdk.physics.spawn("Wall", {body_type = "static", position = {0, 1, 12},
                               shape = {type = "box", half_extents = {4, 1, 0.5}}})
    space3d.spawn {name = "Car", components = {Transform3D = {position = {0, 0.8, 0}}, Vehicle = {}, VehicleDamage = {}}}
    space3d.set_velocity {entity = "Car", linear = {0, 0, 16}}
)";

struct Mod : testing::Test {
    TempFolder folder;
    World world = must(World::create());
    Controller controller{world};
    lua::Limits limits{.instructions = 1'000'000, .steps = 1000, .memory = std::size_t{8} << 20U};
    std::vector<std::string> printed, reported;
    std::list<lua::Script> scripts;

    /// Runs it as mod/main.lua, and gives its failure with the folder left out.
    std::string run(const std::string& source) {
        scripts.emplace_back(controller, folder.write("mod/main.lua", source),
                             lua::ScriptOptions{[this](std::string_view line) { printed.emplace_back(line); },
                                                [this](std::string_view line) { reported.emplace_back(line); },
                                                limits});
        return failure();
    }

    std::string failure() const {
        const std::string& whole = scripts.back().failure();
        const std::size_t start = whole.find("mod/");
        return start == std::string::npos ? whole : whole.substr(start + 4);
    }

    std::string command(const std::string& name, const std::string& params = "{}") {
        return controller.run(R"({"command": "space3d.)" + name + R"(", "params": )" + params + "}");
    }
};

} // namespace crumple::test
