// What a mod takes through commands counts against its limit. The heap is the yardstick.
#include "lua/mod.hpp"
#include "support/heap.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr std::size_t allowed = std::size_t{24} << 20U;

const std::string makers = R"(function box(i) return {Transform3D = {position = {3 * (i % 500), 0, 9 * (i // 500)}}, )"
                           R"(Body = {shape = {Box = {}}}} end )"
                           R"(function with(i, more) more.Transform3D = box(i).Transform3D return more end )"
                           R"(function spawn(parts) return space3d.spawn {components = parts}.entity end )"
                           R"(function boxes(n) for i = 1, n do spawn(box(i)) end end )"
                           R"(heights = {} for i = 1, 10000 do heights[i] = i % 7 end )"
                           "\n";

struct HostMemory : Mod {
    HostMemory() { limits = {.memory = allowed}; }
};

struct Hoard {
    const char *name, *before, *each;
};

struct Hoarding : HostMemory, testing::WithParamInterface<Hoard> {};

TEST_P(Hoarding, is_stopped_when_the_heap_has_grown_by_about_the_limit) {
    controller = Controller(world, {.keep_log = false});
    const std::size_t before = heap_in_use();
    EXPECT_THAT(run(makers + fmt::format("{} for i = 1, 1e9 do pcall(function() {} end) end", GetParam().before,
                                         GetParam().each)),
                HasSubstr("stopped at the limit of 24 MiB of memory, with"));
    const double share = static_cast<double>(heap_in_use() - before) / allowed;
    RecordProperty("entities", static_cast<int>(world.entities().size()));
    RecordProperty("share", fmt::format("{:.2f}", share));
    EXPECT_GT(share, 0.4);
    EXPECT_LT(share, 1.6);
    EXPECT_THAT(command("step"), HasSubstr(R"("ok": true)"));
}

INSTANTIATE_TEST_SUITE_P(
    Of, Hoarding,
    testing::Values(
        Hoard{"empty_entities", "", "spawn {}"}, Hoard{"boxes", "", "spawn(box(i))"},
        Hoard{"sdk_bodies", "",
              "sdk.physics.spawn('b' .. i, {shape = {type = 'sphere', radius = 1 + i / 1000}, deformation = {}, "
              "position = {0, 4 * i, 0}})"},
        Hoard{"cars", "", "spawn(with(i, {Vehicle = {}, VehicleDamage = {}}))"},
        Hoard{"arcade_cars", "", "spawn(with(i, {CarDrive = {}}))"},
        Hoard{"boats", "", "spawn(with(i, {Vessel = {preset = 'motorboat'}}))"},
        Hoard{"hulls", "", "spawn(with(i, {Vessel = {hull = {size = {2, 1, 4 + i / 100}, cells = {32, 32, 32}}}}))"},
        Hoard{"lattices", "", "spawn(with(i, {Body = {shape = {Box = {}}}, Deformation = {}}))"},
        Hoard{"structures", "",
              "spawn(with(i, {Body = {shape = {Box = {half_extents = {1, 1, 1 + i / 1000}}}}, SoftBody = {mode = "
              "'always'}})) "
              "if i % 20 == 0 then space3d.step() end"},
        Hoard{"terrain", "",
              "spawn {Body = {kind = 'Fixed', shape = {HeightField = {columns = 100, cell_size = i, heights = "
              "heights}}}}"},
        Hoard{"model_shapes", "",
              "spawn {Transform3D = {scale = {i, 1, 1}}, Body = {kind = 'Fixed', shape = {Model = {path = "
              "'builtin:car_body'}}}}"},
        Hoard{"text", "long = ('x'):rep(100000)", "spawn {Vessel = {tanks = {{name = long}}}}"},
        Hoard{"unlike_cars_with_structures", "",
              "spawn(with(i, {Vehicle = {overrides = {chassis_half_extents = {0.9, 0.5, 2 + i / 1000}}}, SoftBody = "
              "{}}))"},
        Hoard{"cars_with_structures", "", "spawn(with(i, {Vehicle = {}, SoftBody = {}}))"},
        Hoard{"models", "car = spawn {Vehicle = {}, SoftBody = {}}",
              "space3d.structure.export_skin {entity = car, path = i .. '.glb'} "
              "space3d.despawn {entity = spawn {MeshRenderer = {model = i .. '.glb'}}}"},
        Hoard{"models_of_refused_commands", "car = spawn {Vehicle = {}, SoftBody = {}}",
              "space3d.structure.export_skin {entity = car, path = i .. '.glb'} "
              "spawn {MeshRenderer = {model = i .. '.glb', nodes = {'none'}}}"},
        Hoard{"snapshots", "boxes(200)", "space3d.snapshot {name = 's' .. i} spawn {} space3d.step()"},
        Hoard{"snapshots_of_cars", "for i = 1, 50 do spawn(with(i, {Vehicle = {}})) end",
              "space3d.snapshot {name = 's' .. i} space3d.step()"},
        Hoard{"entities_that_only_snapshots_hold", "",
              "local e = spawn {Body = {kind = 'Fixed', shape = {HeightField = {columns = 100, cell_size = i, heights "
              "= heights}}}} "
              "space3d.snapshot {name = 's' .. i} space3d.despawn {entity = e}"},
        Hoard{"contacts", "", "for k = 1, 5 do spawn {Body = {shape = {Sphere = {radius = 1000}}}} end space3d.step()"},
        Hoard{
            "meshes_that_are_drawn", "",
            "spawn {Body = {shape = {Box = {}}}, VehicleDamage = {}, DeformableMesh = {}, "
            "MeshRenderer = {model = 'builtin:car_body', placement = {position = {0, i, 0}}}} space3d.record.start()"},
        Hoard{"prefabs", "", "space3d.prefab.load {path = 'builtin:car_body', rig = {mass = 1000 + i}}"},
        Hoard{"a_recording", "for i = 1, 50 do spawn(with(i, {Vehicle = {}})) end space3d.record.start()",
              "space3d.step {frames = 100000}"}),
    [](const auto& each) { return std::string(each.param.name); });

TEST_F(HostMemory, what_is_freed_is_given_back) {
    EXPECT_EQ(run(makers + R"(
        space3d.snapshot {name = "empty"}
        space3d.save {path = "empty.json"}
        local frees = {function() for _, e in ipairs(space3d.entities().entities) do space3d.despawn {entity = e} end end,
                       function() space3d.restore {name = "empty"} end,
                       function() space3d.load {path = "empty.json"} end}
        for _, free in ipairs(frees) do
            boxes(2500)
            for i = 1, 10 do space3d.snapshot {name = "latest"} end
            free()
            space3d.snapshot {name = "latest"}
        end
        boxes(2500)
        frees[1]()
        local own = ("x"):rep(8 << 20))"),
              "");
}

TEST_F(HostMemory, lua_and_the_host_share_one_limit) {
    EXPECT_THAT(run(makers + "boxes(2500) print('spawned') local own = ('x'):rep(8 << 20)"),
                HasSubstr("24 MiB of memory"));
    EXPECT_THAT(printed, testing::ElementsAre("spawned"));
}

TEST_F(HostMemory, what_the_host_makes_is_not_counted) {
    ASSERT_EQ(run(makers + "sdk.on_step(function() spawn {} end)"), "");
    for (int i = 0; i < 10'000; ++i) {
        command("spawn");
    }
    command("step", R"({"frames": 3})");
    EXPECT_EQ(failure(), "");
    EXPECT_EQ(world.entities().size(), 10'003U);
}

TEST_F(HostMemory, a_log_that_takes_too_much_is_given_up_and_the_world_stays) {
    std::string log = R"({"format": "crumple.log", "version": 1, "commands": [)";
    for (int i = 0; i < 10'000; ++i) {
        log += R"({"command": "space3d.spawn"},)";
    }
    folder.write("mod/many.json", log + "]}");
    EXPECT_THAT(run(makers + "spawn {} space3d.replay {path = 'many.json'}"),
                StartsWith("main.lua:2: stopped at the limit of 24 MiB"));
    EXPECT_EQ(world.entities().size(), 1U);
}

TEST_F(HostMemory, a_mod_is_stopped_at_the_same_command_on_any_number_of_threads) {
    const auto file = folder.write("mod/main.lua", makers + R"(
        sdk.on_step(function(frame)
            spawn(with(frame, {Vehicle = {}}))
            space3d.snapshot {name = "s" .. frame}
        end)
        space3d.step {frames = 1000})");
    const auto end_on = [&](std::uint32_t threads) {
        World own = must(World::create({}, {.threads = threads}));
        Controller commands(own);
        const lua::Script script(commands, file, {.limits = limits});
        EXPECT_LT(own.frame(), 1000U);
        return fmt::format("{} {} {}", script.failure(), own.frame(), own.hash());
    };
    const std::string alone = end_on(1);
    EXPECT_THAT(alone, HasSubstr("24 MiB of memory"));
    EXPECT_EQ(end_on(2), alone);
    EXPECT_EQ(end_on(5), alone);
}

} // namespace
} // namespace crumple::test
