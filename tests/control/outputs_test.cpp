#include "control/command.hpp"
#include "control/document.hpp"
#include "control/driver.hpp"
#include "control/scenario.hpp"
#include "io/base64.hpp"
#include "io/bytes.hpp"
#include "io/cbor.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "world/save/header.hpp"

namespace crumple::test {
namespace {

struct Outputs : testing::Test {
    Outputs() { run.spawn_crash_scene(); }

    static Result<Image> grey(World&, const CaptureOptions&) { return Image{1, 1, {9, 9, 9, 255}}; }

    TempFolder folder;
    Driver run{{.capture = grey, .root = folder.path()}};
};

TEST_F(Outputs, a_command_replaces_its_own_result_any_number_of_times) {
    REQUIRE_IMAGES();
    for (const char* const command : {"snapshot", "save", "log", "capture"}) {
        for (int round = 0; round < 4; ++round) {
            run("step");
            EXPECT_NO_THROW(run(command, path_param(std::string(command) + ".png"))) << command << round;
        }
    }
    const std::uint64_t hash = run.world.hash();
    run("snapshot", path_param("snapshot.png"));
    run("step");
    run("restore", path_param("snapshot.png"));
    EXPECT_EQ(run.world.hash(), hash);
}

TEST_F(Outputs, every_command_that_writes_spares_a_persons_file_unless_forced) {
    REQUIRE_IMAGES();
    run("spawn", R"({"name": "Yacht", "components": {"Vessel": {"preset": "sailboat"}}})");
    run("record.start");
    run("set", R"({"entity": "Car", "components": {"SoftBody": {}}})");
    std::map<std::string, std::string> subjects{{"vessel.sail_polar", R"("vessel": "Yacht", "angles": [1], )"},
                                                {"vessel.righting_curve", R"("vessel": "Yacht", )"},
                                                {"space3d.structure.export_skin", R"("entity": "Car", )"}};
    int writers = 0;
    for (const control::CommandGroup& group : control::command_groups()) {
        for (const control::Command& command : group.commands) {
            if (command.effect != control::Effect::writes_file && command.name != "space3d.snapshot") {
                continue;
            }
            ++writers;
            const std::string name(command.name);
            const auto reply = [&](const std::string& more) {
                return line(run.replies(fmt::format(R"({{"command": "{0}", "params": {{{1}{2}"path": "{0}"}}}})", name,
                                                    subjects[name], more))[0]);
            };
            const auto accepted = testing::StartsWith(R"({"ok": true)");
            EXPECT_THAT(reply(""), accepted);
            EXPECT_THAT(reply(""), accepted);
            const std::string edited = must(read_file(folder / name)) + ' ';
            folder.write(name, edited);
            EXPECT_THAT(reply(""), testing::HasSubstr(R"("code": "E_FILE", "path": "path")"));
            EXPECT_EQ(must(read_file(folder / name)), edited) << name;
            EXPECT_THAT(reply(R"("force": true, )"), accepted);
            EXPECT_THAT(reply(""), accepted);
        }
    }
    EXPECT_GE(writers, 9);
}

TEST_F(Outputs, a_game_saves_over_what_it_restored_or_loaded) {
    must(run.world.save_file(folder / "slot"));
    run("save", path_param("level.json"));
    Driver game({.root = folder.path()});
    for (const auto& [open, save, file] : {std::tuple{"restore", "snapshot", "slot"}, {"load", "save", "level.json"}}) {
        const std::string before = must(read_file(folder / file));
        game(open, path_param(file));
        game("step");
        game(save, path_param(file));
        EXPECT_NE(must(read_file(folder / file)), before);
    }
    EXPECT_TRUE(game.refuses("log", path_param("level.json"), "E_FILE", "path", "force"));
}

TEST_F(Outputs, a_result_that_the_world_uses_is_kept_and_so_is_one_that_a_model_links_to) {
    REQUIRE_IMAGES();
    run("record.start");
    run("record.save_glb", path_param("run.glb"));
    run("capture", path_param("paint.png"));
    folder.write("sign.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                      {"bufferView": 0, "componentType": 5126, "type": "VEC2", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "sign.bin", "byteLength": 36}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "paint.png"}]})");
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("sign.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    run("spawn", R"({"name": "Ghost", "components": {"MeshRenderer": {"model": "run.glb"}}})");
    must(run.world.spawn("Sign", {.mesh_renderer = MeshRenderer{(folder / "sign.gltf").string()}}));

    EXPECT_TRUE(run.refuses("record.save_glb", path_param("run.glb"), "E_FILE", "path", "input"));
    EXPECT_TRUE(run.refuses("capture", path_param("paint.png"), "E_FILE", "path", "input"));
    run("despawn", R"({"entity": "Sign"})");
    run("capture", path_param("paint.png"));
    run("despawn", R"({"entity": "Ghost"})");
    EXPECT_TRUE(run.refuses("record.save_glb", path_param("run.glb"), "E_FILE", "path", "input")) << "the log names it";
}

TEST_F(Outputs, a_scenario_does_not_save_over_the_scene_that_it_starts_from) {
    run("save", path_param("start.json"));
    const std::string before = must(read_file(folder / "start.json"));
    const auto scenario = folder.write("a.json", R"({"format": "crumple.scenario", "version": 1, "scene": "start.json",
        "steps": [{"command": "space3d.step"}, {"command": "space3d.save", "params": {"path": "start.json"}}]})");
    EXPECT_THAT(run_scenario(scenario, {}).checks.at(0).detail, testing::HasSubstr("input"));
    EXPECT_EQ(must(read_file(folder / "start.json")), before);
}

TEST_F(Outputs, the_folder_in_a_saved_world_of_version_1_goes_into_no_new_file) {
    must(save_glb(must(load_model("builtin:cube")), folder / "alice/rock.glb"));
    const std::filesystem::path here = std::filesystem::current_path();
    std::filesystem::current_path(folder / "alice");
    World old = must(World::create());
    must(old.spawn("Rock", {.mesh_renderer = MeshRenderer{"rock.glb"}}));
    const std::string content = must(world::unwrap(as_chars(must(old.save_bytes()))));
    std::filesystem::current_path(here);
    cbor::Writer first_folder;
    first_folder.text("folder");
    first_folder.text((folder / "alice").string());
    std::string bytes =
        must(world::wrap(content.substr(0, content.rfind("files") - 1) + first_folder.written() + content.back()));
    bytes[8] = 1;

    Driver game;
    game("restore", path_param(folder.write("bugs/old", bytes)));
    game("snapshot", path_param(folder / "bugs/new"));
    game("save", path_param(folder / "bugs/scene"));
    game("log", path_param(folder / "bugs/log"));
    const std::string logged = text(must(read_json_file(folder / "bugs/log")), "commands.0.params.data");
    for (const std::string& written :
         {must(world::unwrap(must(read_file(folder / "bugs/new")))), must(read_file(folder / "bugs/scene")),
          must(world::unwrap(*from_base64(logged)))}) {
        EXPECT_THAT(written, testing::AllOf(testing::HasSubstr("rock.glb"), testing::Not(testing::HasSubstr("alice"))));
    }
    EXPECT_EQ(line(game("replay", path_param(folder / "bugs/log")), "matches"), "true");
}

TEST_F(Outputs, a_scene_that_would_not_load_is_not_saved) {
    must(save_glb(must(load_model("builtin:cube")), folder / "cube.glb"));
    run("spawn", R"({"name": "Crate", "components": {"Body": {"shape": {"Model": {"path": "cube.glb"}}}}})");
    std::filesystem::remove(folder / "cube.glb");
    EXPECT_TRUE(run.refuses("save", path_param("a.json"), "E_FILE", "path", "would not load: entities.Crate"));
    EXPECT_FALSE(std::filesystem::exists(folder / "a.json"));
}

TEST(Readable, writers_count_values_and_levels_as_the_reader_does) {
    const Json json = must(parse_json(R"({"a": [1, 2, 3], "b": {}})")); // Three brackets and three commas.
    EXPECT_TRUE(control::check_readable(json, {.values = (1U << 24U) - 6, .depth = 126}));
    EXPECT_TRUE(refused(control::check_readable(json, {.values = (1U << 24U) - 5}), ErrorCode::capacity, "values"));
    EXPECT_TRUE(refused(control::check_readable(json, {.depth = 127}), ErrorCode::capacity, "128 levels"));
}

} // namespace
} // namespace crumple::test
