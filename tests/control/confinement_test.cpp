#include "control/driver.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string showing(const std::string& model) {
    return fmt::format(R"({{"name": "Sign", "components": {{"MeshRenderer": {{"model": "{}"}}}}}})", model);
}

// A root, a neighbour whose name starts like it, and links from one to the other.
struct Root : testing::Test {
    TempFolder folder;
    fs::path root = folder / "root";
    fs::path outside = folder / "root-neighbour";
    Driver driver{{.root = root}};

protected:
    void SetUp() override {
        REQUIRE_LINKS();
        must(write_file(root / "models/own.obj", triangle));
        must(write_file(outside / "other.obj", triangle));
        fs::create_directory_symlink(outside, root / "door");
        fs::create_symlink(outside / "other.obj", root / "other.obj");
        fs::create_symlink(outside / "new.json", root / "dangling.json");
        fs::create_symlink(root / "models/own.obj", outside / "back.obj");
    }
};

TEST(PlainRoot, no_path_without_links_leads_outside_it) {
    const TempFolder folder;
    const fs::path outside = folder.write("root-neighbour/other.obj", triangle);
    folder.write("root/own.obj", triangle);
    Driver driver{{.root = folder / "root"}};
    EXPECT_EQ(number(driver("model.info", path_param("own.obj")), "triangles"), 1);
    for (const fs::path& path : {outside, fs::path("../root-neighbour/other.obj"), fs::path("/other.obj")}) {
        for (const std::string_view command : {"model.info", "save"}) {
            EXPECT_TRUE(driver.refuses(command, path_param(path), "E_FILE", "path", "is outside")) << command << path;
        }
    }
}

TEST_F(Root, files_are_named_from_it_in_commands_and_in_results) {
    fs::create_directory_symlink(root / "models", root / "shortcut");
    driver("spawn", showing("shortcut/../models/own.obj"));
    EXPECT_EQ(text(driver("get", R"({"entity": "Sign"})"), "components.MeshRenderer.model"), "models/own.obj");
    driver("save", path_param("new/scene.json"));
    EXPECT_EQ(number(driver("load", path_param(root / "new/scene.json")), "entities"), 1);
    EXPECT_EQ(number(driver("model.info", path_param("shortcut/own.obj")), "triangles"), 1);
    EXPECT_GT(number(driver("model.info", path_param("builtin:cube")), "triangles"), 0);
}

TEST_F(Root, no_spelling_of_a_path_reads_or_writes_outside_it) {
    for (const fs::path& path : std::initializer_list<fs::path>{
             "../root-neighbour/other.obj", outside / "other.obj", outside / "missing.obj", "door/other.obj",
             "other.obj", "dangling.json", "missing/../door/other.obj", root / "missing/../door/other.obj",
             root / "../made/../root/new.json", "door/../new.json", outside / "back.obj", "..", root}) {
        for (const std::string_view command : {"model.info", "load", "restore", "replay", "save", "log", "snapshot"}) {
            EXPECT_TRUE(driver.refuses(command, path_param(path), "E_FILE", "path", "is outside")) << command << path;
        }
    }
    EXPECT_EQ(must(read_file(outside / "other.obj")), triangle);
    EXPECT_EQ(std::distance(fs::directory_iterator(outside), {}), 2);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(Root, components_cannot_name_files_outside_it) {
    EXPECT_TRUE(driver.refuses("spawn", showing("other.obj"), "E_FILE", "components.MeshRenderer.model", "outside"));
    EXPECT_TRUE(driver.refuses("spawn", R"({"components": {"Vehicle": {"overrides": {"tires": {"file": "../a"}}}}})",
                               "E_FILE", "components.Vehicle.overrides.tires.file", "outside"));
}

TEST_F(Root, scenes_logs_and_saved_worlds_in_it_cannot_either) {
    Driver unconfined;
    unconfined("spawn", showing((outside / "other.obj").string()));
    for (const auto& [write, read] : {std::pair{"save", "load"}, {"log", "replay"}, {"snapshot", "restore"}}) {
        unconfined(write, path_param(root / write));
        unconfined(read, path_param(root / write));
        for (const std::string& command :
             {fmt::format(R"({{"command": "space3d.{}", "params": {}}})", read, path_param(write)),
              fmt::format(R"({{"command": "space3d.diff", "params": {{"a": "{}"}}}})", write)}) {
            const bool is_diff_of_scene = command.find(R"("a": "save")") != std::string::npos;
            EXPECT_THAT(text(driver.replies(command).at(0), "error.message"),
                        testing::HasSubstr(is_diff_of_scene ? "crumple.log" : "is outside"));
        }
    }
    EXPECT_TRUE(driver.world.entities().empty());
}

TEST_F(Root, nor_can_the_links_of_a_model) {
    must(write_file(outside / "corners.bin", std::string(36, '\0')));
    must(write_file(root / "linked.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "door/corners.bin", "byteLength": 36}]})"));
    EXPECT_TRUE(driver.refuses("model.info", path_param("linked.gltf"), "E_FILE", "path", "outside"));
}

TEST_F(Root, what_the_host_has_loaded_from_elsewhere_can_still_be_moved) {
    const Entity sign =
        must(driver.world.spawn("Sign", {.mesh_renderer = MeshRenderer{to_utf8(outside / "other.obj")}}));
    driver("set", R"({"entity": "Sign", "components": {"Transform3D": {"position": [1, 2, 3], "scale": [2, 2, 2]}}})");
    EXPECT_EQ(must(driver.world.state(sign)).position.y, 2);
    EXPECT_EQ(must(read_file(outside / "other.obj")), triangle) << "the host itself is not confined";
}

} // namespace
} // namespace crumple::test
