#include "fuzz/stage.hpp"

#include "support/files.hpp"

#include <sstream>

namespace crumple::fuzz {
namespace {

Result<Image> one_pixel(World& world, const CaptureOptions&) {
    world.drawables();
    return Image{1, 1, {0, 0, 0, 255}};
}

void ignore(const auto&...) {}

} // namespace

Stage::Stage(const std::filesystem::path& folder)
    : world(required(World::create({}, {.threads = 1}))),
      controller(world, {.capture = one_pixel, .root = folder.string()}) {}

Status Stage::run(std::string_view commands) {
    std::istringstream in{std::string(commands)};
    std::ostringstream out;
    if (controller.run(in, out)) {
        return {};
    }
    const std::string replies = out.str();
    return Error{.message = replies.substr(replies.find(R"({"ok": false)"), 400)};
}

void for_each_seed_world(const std::function<void(Stage&, const std::filesystem::path&)>& visit) {
    for (const std::string& commands : source_files("tests/fuzz/seeds", ".jsonc")) {
        if (split(commands).second.empty()) {
            const test::TempFolder folder;
            Stage stage(folder.path());
            require(stage.run(commands));
            visit(stage, folder.path());
        }
    }
}

void use(World& world) {
    ignore(world.step(2));
    ignore(world.contacts());
    ignore(world.drawables());
    for (const Entity entity : world.entities()) {
        ignore(world.state(entity), world.telemetry(entity), world.damage(entity), world.node_grid(entity));
    }
    // In turn, since each would hide what the other finds.
    const bool repairs = world.hash() % 2 == 0;
    for (const Entity entity : world.entities()) {
        ignore(repairs ? world.repair(entity) : world.despawn(entity));
    }
    ignore(world.step());
}

} // namespace crumple::fuzz
