// The public calls that the program is made of, where no test of the program shows what they do.
#include "core/vector.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <crumple/catalog.hpp>
#include <crumple/drawing.hpp>
#include <crumple/maneuver.hpp>
#include <crumple/scene.hpp>

namespace crumple::test {
namespace {

TEST(ToolCalls, a_watcher_sees_commands_and_steps_and_a_recording_gets_the_steps_of_the_host) {
    World world = must(World::create());
    must(world.spawn("Car", {.vehicle = Vehicle{}}));
    Controller controller(world);
    std::string seen;
    controller.watch(
        {[&](std::string_view name, std::uint64_t frames) { seen += std::string(name) + std::to_string(frames); },
         [&] { seen += ";"; }, [&] { seen += "+"; }});
    EXPECT_EQ(controller.recording(), nullptr);
    controller.record(must(Recorder::create({.animation = false})));
    controller.run(R"({"command": "space3d.step", "params": {"frames": 2}} {"command": "nothing"})");
    must(world.step());
    controller.after_step();
    EXPECT_EQ(seen, "space3d.step2++;nothing0;+");
    EXPECT_EQ(controller.recording()->samples(), 3);
}

TEST(ToolCalls, a_watcher_stays_through_a_replay) {
    const TempFolder folder;
    World world = must(World::create());
    Controller controller(world, {.root = folder.path()});
    controller.run(R"({"command": "space3d.step"} {"command": "space3d.log", "params": {"path": "a.log.json"}})");
    std::string seen;
    controller.watch({.after_command = [&] { seen += ";"; }, .after_step = [&] { seen += "+"; }});
    controller.run(R"({"command": "space3d.step"} {"command": "space3d.replay", "params": {"path": "a.log.json"}})");
    EXPECT_EQ(world.frame(), 1);
    controller.run(R"({"command": "space3d.step"})");
    EXPECT_EQ(seen, "+;;+;");
}

TEST(ToolCalls, a_saved_scene_starts_with_the_entity_that_is_asked_for) {
    const TempFolder folder;
    World world = must(World::create());
    const Entity crate = must(world.spawn("Crate", {.body = Body{}}));
    const Entity sphere = must(world.spawn("Ball", {.body = Body{.shape = SphereShape{}}}));
    must(save_scene(world, folder / "a.scene.json", sphere));
    World loaded = must(World::create());
    must(load_scene(loaded, folder / "a.scene.json"));
    EXPECT_EQ(must(loaded.name(loaded.entities().front())), "Ball");

    must(world.despawn(crate));
    EXPECT_EQ(save_scene(world, folder / "b.scene.json", crate).error().code, ErrorCode::unknown_entity);
    EXPECT_FALSE(exists(folder / "b.scene.json"));
    EXPECT_FALSE(flooding_of(world, crate));
}

TEST(ToolCalls, what_is_not_whole_is_refused) {
    const TempFolder folder;
    World world = must(World::create());
    EXPECT_EQ(load_scene(world, rig::Assembly{}).error().code, ErrorCode::component);
    EXPECT_EQ(save_scene(rig::Assembly{}, folder / "a.json").error().code, ErrorCode::component);
    EXPECT_EQ(collider_mesh({}).error().code, ErrorCode::component);
    EXPECT_EQ(patch_vehicle({}, VehiclePreset::sedan, R"({"mass": -1})").error().path, "mass");
    EXPECT_EQ(maneuver::perform("braking", {.speed = std::nanf("")}).error().path, "speed");
    EXPECT_EQ(enum_name(static_cast<Surface>(200)), "");
    EXPECT_EQ(enum_name(Surface::ice), "ice");
}

TEST(ToolCalls, a_box_is_twelve_triangles_and_a_blend_keeps_its_size) {
    EXPECT_EQ(must(collider_mesh({.body = Body{.shape = BoxShape{}}})).indices.size(), 36);
    const auto turned = [](float angle) {
        return to_affine({{angle, 0, 0}, rotation_about({0, 0, 1}, angle)}, splat(2));
    };
    const Vec3 point{1, 0, 0};
    EXPECT_TRUE(near(blend_transforms(turned(0), turned(2), 0.5f) * point, turned(1) * point, 1e-5f));
}

} // namespace
} // namespace crumple::test
