#include "apps/program.hpp"
#include "control/session.hpp"
#include "lua/mod.hpp"
#include "support/patterns.hpp"
#include "support/picture.hpp"

#include <algorithm>

namespace crumple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Script = Mod;

TEST_F(Script, has_every_command_as_a_function) {
    limits.memory *= 4;
    EXPECT_EQ(run(R"(
        local commands = sdk.command("space3d.commands").commands
        assert(#commands > 40)
        for _, command in ipairs(commands) do
            local _, refusal = pcall(load("return " .. command.name)(), {no_such_field = 1})
            assert(refusal.code and refusal.text:find(command.name .. ": ", 1, true), command.name)
        end
        for feature, version in pairs(space3d.capabilities()) do assert(sdk.capabilities[feature] == version) end
        assert(sdk.capabilities.deformation == 1))"),
              "");
}

TEST_F(Script, a_list_of_joints_keeps_its_gaps_and_an_origin_its_digits) {
    EXPECT_EQ(run(R"(
        space3d.move_origin {origin = {5412345.678901, 0, 0}}
        sdk.on_event("joint_broken", function(event) print(event.joint, space3d.origin().origin[1]) end)
        space3d.spawn {name = "Sign", components = {Body = {}, Joints = {sdk.null, {break_force = 1}, {kind = "rope", length = 1}}}}
        space3d.step {frames = 2}
        local joints = space3d.get {entity = "Sign"}.components.Joints
        assert(#joints == 3 and joints[2] == sdk.null and joints[3].kind == "rope"))"),
              "");
    EXPECT_THAT(printed, ElementsAre("1\t5412345.678901"));
}

TEST_F(Script, values_go_to_commands_and_back_unchanged) {
    EXPECT_EQ(run(R"(
        local made = space3d.spawn {name = "Café", components = {Transform3D = {position = {0.1, -2, 1e-7}},
                                                                 Body = {extra_colliders = {}, sensor = true}}}
        local got = space3d.get {entity = made.id}
        print(got.entity, got.position[1], got.position[2], got.position[3], got.components.Body.sensor)
        assert(got.components.Body.mass == nil and math.type(space3d.step().frame) == "integer")
        space3d.set {entity = "Café", components = got.components}
        space3d.set {entity = "Café", components = {Body = sdk.null}}
        assert(space3d.get {entity = "Café"}.components.Body == nil))"),
              "");
    EXPECT_THAT(printed, ElementsAre("Café\t0.1\t-2\t1e-07\ttrue"));
}

TEST_F(Script, a_refusal_is_an_error_with_its_line_code_and_field) {
    EXPECT_EQ(run("local _, refusal = pcall(space3d.step, {frames = -1})\n"
                  "print(refusal.code, refusal.path, ('is ' .. refusal):match('space3d.step'))\n"
                  "return space3d.get {entity = 'Nobody'}")
                  .substr(0, 33),
              "main.lua:3: space3d.get: entity: ");
    EXPECT_THAT(printed, ElementsAre("E_RANGE\tframes\tspace3d.step"));
}

TEST_F(Script, what_json_cannot_hold_is_refused_by_its_field) {
    for (const auto& [value, fault] : {std::pair{"{0, 0/0, 0}", "gravity[1]: must be a finite number"},
                                       {"print", "gravity: cannot be a function"},
                                       {"{1, 2, z = 3}", "gravity: must be a list with no gaps"},
                                       {"{[2] = 1}", "gravity: must be a list with no gaps"},
                                       {"loop", "gravity: is a table that holds itself"},
                                       {"wide", "gravity: is more than one command can hold"}}) {
        EXPECT_THAT(run("local loop, wide = {}, {} loop[1] = loop for _ = 1, 60 do wide = {wide, wide} end "
                        "space3d.configure {gravity = " +
                        std::string(value) + "}"),
                    StartsWith("main.lua:1: space3d.configure: " + std::string(fault)));
    }
}

TEST_F(Script, too_many_heights_are_refused_by_their_count) {
    limits = {.instructions = 100'000'000, .memory = std::size_t{200} << 20U};
    EXPECT_THAT(
        run("local heights = {} for i = 1, 2050 * 2050 do heights[i] = 0 end "
            "space3d.spawn {components = {Body = {shape = {HeightField = {heights = heights}}}}}"),
        StartsWith("main.lua:1: space3d.spawn: components.Body.shape.HeightField.heights: has 4202500 numbers"));
}

TEST_F(Script, callbacks_follow_each_frame_whoever_steps_it) {
    ASSERT_EQ(run("sdk.on_step(function(frame, seconds) print(frame, 1 / seconds) end) space3d.step {frames = 2}"), "");
    command("step", R"({"frames": 2})");
    must(world.step());
    control::Access::of(controller).after_step();
    EXPECT_THAT(printed, ElementsAre("1\t60.0", "2\t60.0", "3\t60.0", "4\t60.0", "5\t60.0"));
}

TEST_F(Script, callbacks_and_the_events_command_both_get_every_event) {
    ASSERT_EQ(run(crash_scene + R"(
        sdk.on_event("vehicle_repaired", function(event) print("only", event.entity) end)
        sdk.on_event(function(event)
            print(event.event, event.other)
            if event.event == "vehicle_impact" then space3d.vehicle.repair {entity = "Car"} end
        end))"),
              "");
    command("step", R"({"frames": 60})");
    EXPECT_THAT(printed, ElementsAre("vehicle_impact\tWall", "only\tCar", "vehicle_repaired\tnil"));
    EXPECT_THAT(command("events"), contains_match("vehicle_impact.*vehicle_repaired"));
    EXPECT_THAT(run("sdk.on_event('impact', print)"), StartsWith("main.lua:1: there is no event 'impact'; there are"));
}

TEST_F(Script, a_failing_callback_is_reported_once_and_the_steps_go_on) {
    ASSERT_EQ(run("sdk.on_step(function(frame)\n print(frame)\n if frame == 2 then frame.x() end\n end)"), "");
    EXPECT_THAT(command("step", R"({"frames": 5})"), HasSubstr(R"("frame": 5)"));
    EXPECT_THAT(printed, ElementsAre("1", "2"));
    EXPECT_THAT(reported, ElementsAre(HasSubstr("main.lua:3: attempt to index a number")));
}

TEST_F(Script, a_callback_cannot_step_or_replay) {
    for (const std::string call : {"space3d.step()", "space3d.replay {path = 'log.json'}"}) {
        EXPECT_THAT(run("space3d.log {path = 'log.json'} sdk.on_step(function()\n" + call + " end) space3d.step()"),
                    testing::AllOf(StartsWith("main.lua:2:"), HasSubstr("a callback cannot take steps")));
    }
    EXPECT_EQ(world.frame(), 2);
}

TEST_F(Script, its_commands_are_logged_between_the_frames_that_they_followed) {
    ASSERT_EQ(run(crash_scene + R"(
        sdk.on_step(function(frame)
            print(frame)
            if frame % 7 == 0 then space3d.vehicle.input {entity = "Car", steer = math.random() - 0.5} end
        end))"),
              "");
    command("step", R"({"frames": 50})");
    const std::uint64_t hash = world.hash();
    const std::string log = R"({"path": ")" + (folder / "log.json").string() + "\"}";
    EXPECT_THAT(command("log", log), HasSubstr(R"("commands": 19)")); // 4 for the scene, 7 inputs, 8 runs of steps
    EXPECT_THAT(command("replay", log), HasSubstr(R"("matches": true)"));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(printed.size(), 50) << "a replay calls no callback";
    command("step");
    EXPECT_EQ(printed.back(), "51");
}

TEST_F(Script, keys_and_equal_elements_come_in_one_order) {
    EXPECT_EQ(run(R"(
        local made, map, seen = {}, {b = 0, a = 0, [true] = 0, [2.5] = 0, [-1] = 0, 0}, {}
        for i = 1, 30 do
            made[i] = i % 3 == 0 and {} or i % 3 == 1 and coroutine.create(print) or function() return i end
            collectgarbage()
        end
        for i = 30, 1, -1 do map[made[i]] = i end
        for key, value in pairs(map) do seen[#seen + 1] = value == 0 and tostring(key) or value end
        print(table.concat(seen, " ", 1, 12))
        local count = 0
        for key, value in next, map do
            count = count + 1
            assert(seen[count] == (value == 0 and tostring(key) or value))
            map[key] = nil
        end
        assert(count == 36 and next(map) == nil)

        local list = {}
        for i = 1, 333 do list[i] = {rank = math.random(5), place = i} end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        for i = 2, 333 do assert(1000 * list[i - 1].rank + list[i - 1].place < 1000 * list[i].rank + list[i].place) end)"),
              "");
    EXPECT_THAT(printed, ElementsAre("-1 1 2.5 a b true 1 2 3 4 5 6"));
}

TEST_F(Script, a_body_and_its_mesh_dent_together_and_spawning_it_again_repairs_it) {
    Model model = must(load_model("builtin:car_body"));
    std::ranges::find(model.nodes, "Body", &Node::name)->name = "shell";
    must(save_glb(model, folder / "mod/object.glb"));
    const std::string object = R"(sdk.physics.spawn("object", {
        body_type = "dynamic", mass = 100, shape = {type = "model", path = "object.glb", object = "shell"},
        deformation = {yield_speed = 2, compliance = 0.045, radius = 1.2, max_displacement = 0.55, max_step = 0.22,
                       cooldown = 0.10, resolution = {9, 5, 17}}}) )";
    const auto dented_meshes = [&](const std::string& nodes) {
        EXPECT_EQ(run(object + R"(sdk.graphics.mesh("visual", {path = "object.glb", body = "object", deform_nodes = )" +
                      nodes + R"(})
            space3d.configure {gravity = {0, 0, 0}}
            sdk.physics.spawn("wall", {body_type = "fixed", position = {0, 0, 4},
                                       shape = {type = "box", half_extents = {4, 4, 0.5}}})
            space3d.set_velocity {entity = "object", linear = {0, 0, 12}}
            space3d.step {frames = 30})"),
                  "");
        return world.drawables().front().deformed.size();
    };
    const auto lattice = [&] { return command("structure.nodes", R"({"entity": "object"})"); };
    ASSERT_EQ(run(object), "");
    const std::string straight = lattice();
    EXPECT_EQ(dented_meshes("{}"), 0);
    EXPECT_NE(lattice(), straight);
    const std::size_t of_shell = dented_meshes(R"({"shell"})");
    EXPECT_GT(of_shell, 0);
    EXPECT_LT(of_shell, model.meshes.size());

    ASSERT_EQ(run(object), "");
    EXPECT_EQ(lattice(), straight);
    const EntityState state = must(world.state(must(world.find("object"))));
    EXPECT_FLOAT_EQ(state.mass, 100);
    EXPECT_EQ(state.linear_velocity, Vec3{});
    EXPECT_EQ(solid_drawables(world, world.drawables()[0].entity).size(), 1);
    EXPECT_EQ(world.drawables().front().entity, world.drawables().back().entity);
}

TEST_F(Script, further_meshes_follow_a_body_at_their_own_scale_and_go_with_it) {
    ASSERT_EQ(run(R"(
        sdk.physics.spawn("box", {shape = {type = "model", path = "builtin:cube", scale = 2}})
        sdk.graphics.mesh("first", {path = "builtin:cube", body = "box", scale = 2})
        sdk.graphics.mesh("second", {path = "builtin:cube", body = "box", scale = 0.5, position = {3, 0, 0}})
        space3d.step {frames = 30})"),
              "");
    const Vec3 fallen = must(world.state(must(world.find("box")))).position;
    ASSERT_LT(fallen.y, -1);
    ASSERT_EQ(world.drawables().size(), 2);
    EXPECT_TRUE(near(world.drawables()[0].transform * Vec3{1, 0, 0}, fallen + Vec3{2, 0, 0}, 1e-5f));
    EXPECT_TRUE(near(world.drawables()[1].transform * Vec3{1, 0, 0}, fallen + Vec3{3.5f, 0, 0}, 1e-5f));
    command("despawn", R"({"entity": "box"})");
    command("step");
    EXPECT_TRUE(world.entities().empty());
}

TEST_F(Script, each_mesh_of_a_body_follows_its_own_deform_nodes) {
    const auto dented = [&] {
        return std::ranges::count_if(world.drawables(), [](const Drawable& each) { return !each.deformed.empty(); });
    };
    ASSERT_EQ(run(R"(
        sdk.physics.spawn("shell", {mass = 100, shape = {type = "model", path = "builtin:car_body"}, deformation = {}})
        sdk.physics.spawn("wall", {body_type = "fixed", position = {0, 0, 4}, shape = {type = "box", half_extents = {4, 4, 0.5}}})
        sdk.graphics.mesh("rigid", {path = "builtin:cube", body = "shell"})
        for _, name in ipairs {"paint", "bumper"} do
            sdk.graphics.mesh(name, {path = "builtin:car_body", body = "shell", deform_nodes = {name == "paint" and "Body" or "BumperFront"}})
        end
        space3d.configure {gravity = {0, 0, 0}}
        space3d.set_velocity {entity = "shell", linear = {0, 0, 12}}
        space3d.step {frames = 30}
        sdk.on_step(function() sdk.graphics.mesh("paint", {path = "builtin:car_body", body = "shell"}) end))"),
              "");
    EXPECT_EQ(world.drawables().size(), 3);
    EXPECT_EQ(dented(), 2);
    command("step");
    EXPECT_EQ(world.drawables().size(), 3);
    EXPECT_EQ(dented(), 1);
}

TEST_F(Script, a_wrong_body_or_mesh_is_refused_in_its_own_words_and_changes_nothing) {
    ASSERT_EQ(run(R"(sdk.physics.spawn("a", {shape = {type = "compound", children = {{shape = {type = "box"}}}},
                                             extra_colliders = {{shape = {type = "sphere", radius = 1}}}}))"),
              "");
    const std::uint64_t hash = world.hash();
    for (const auto& [call, path] :
         {std::pair{"physics.spawn('a', {deformation = {yield_speed = 0.1}})", "deformation.yield_speed"},
          {"physics.spawn('b', {sensor = true, deformation = {}})", "deformation"},
          {"physics.spawn('b', {body_type = 'soft'})", "body_type"},
          {"physics.spawn('b', {shape = {type = 'model', path = 'builtin:cube', object = 'x'}})", "shape.object"},
          {"graphics.mesh('c', {path = 'none.glb', body = 'a'})", "path"},
          {"graphics.mesh('c', {path = 'builtin:cube', body = 'z'})", "body"},
          {"graphics.mesh('c', {path = 'builtin:cube', body = 'a', deform_nodes = {'x'}})", "deform_nodes"},
          {"graphics.mesh('a', {path = 'builtin:cube'})", "name"}}) {
        EXPECT_EQ(run("print(select(2, pcall(function() sdk." + std::string(call) + " end)).path)"), "");
        EXPECT_THAT(printed.back(), StartsWith(path)) << call;
        EXPECT_EQ(world.hash(), hash);
    }
}

TEST(ExecLua, the_examples_run_as_they_are) {
    const Finished dent = run_process(program({"exec", to_utf8(source_path("examples/lua/dent.lua"))}));
    EXPECT_EQ(dent.status, 0) << dent.err;
    EXPECT_EQ(dent.out, "shell was dented 0.22 m by post\n"); // max_step

    const Finished refereed = run_process(program({"exec", "--script", to_utf8(source_path("examples/lua/referee.lua")),
                                                   to_utf8(source_path("samples/quick-start.jsonc"))}));
    EXPECT_EQ(refereed.status, 0);
    EXPECT_THAT(refereed.err, matches("Car hit Wall.*\nCar is repaired at frame [0-9]+\n"));
    EXPECT_EQ(std::ranges::count(refereed.out, '\n'), 10);
    EXPECT_THAT(refereed.out, HasSubstr(R"({"ok": true, "result": {"body": 1,)"));
}

TEST(ExecLua, commands_go_on_after_a_script_fails_and_then_the_status_is_1) {
    const TempFolder folder;
    folder.write("bad.lua", "sdk.on_step(function()\n error('oh') end)");
    const Finished finished = run_process(program({"exec", "--script", "bad.lua"}, folder.path()),
                                          R"({"command": "space3d.step", "params": {"frames": 3}})");
    EXPECT_EQ(finished.status, 1);
    EXPECT_EQ(finished.err, "crumple: bad.lua:2: oh\n");
    EXPECT_EQ(finished.out, "{\"ok\": true, \"result\": {\"frame\": 3}}\n");
    EXPECT_THAT(run_process(program({"exec", "--script", "none.lua"})).err, HasSubstr("cannot read 'none.lua'"));
}

TEST(ExecLua, a_run_repeats_to_the_bit_in_another_process) {
    const TempFolder folder;
    folder.write("Drop.LUA", "\xef\xbb\xbf#!/usr/bin/env crumple\r\n" + crash_scene + R"(
        math.randomseed()
        local names = {}
        for letter in ("abcdefghijklmnop"):gmatch(".") do names[letter] = true end
        for name in pairs(names) do sdk.physics.spawn(name, {position = {math.random(-9, 9), 3, math.random(9)}}) end
        space3d.step {frames = 60}
        print(space3d.hash().hash))");
    const Finished first = run_process(program({"exec", "Drop.LUA"}, folder.path()));
    EXPECT_EQ(first.out.size(), 17) << first.err;
    EXPECT_EQ(run_process(program({"exec", to_utf8(folder / "Drop.LUA"), "--threads", "2"})).out, first.out);
}

} // namespace
} // namespace crumple::test
