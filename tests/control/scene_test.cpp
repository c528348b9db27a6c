#include "control/driver.hpp"
#include "io/file.hpp"
#include "io/paths.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

namespace fs = std::filesystem;

class Scene : public testing::Test {
protected:
    std::string file(const std::string& content) const { return path_param(folder.write("scene.json", content)); }

    std::string with_entities(const std::string& entities) const {
        return file(R"({"format": "crumple.scene", "version": 1, "config": {"tick_rate": 90}, "entities": {)" +
                    entities + "}}");
    }

    TempFolder folder;
    Driver run;
};

TEST_F(Scene, saving_and_loading_gives_the_same_entities) {
    run("configure", R"({"tick_rate": 120, "sleeping": false})");
    run.spawn_crash_scene();
    run("spawn", R"({"name": "Sign é", "components": {"Transform3D": {"position": [0.1, 4, 12]},
        "Body": {"shape": {"Compound": {"children": [{"shape": {"Capsule": {}}, "position": [0.3, 0, 0]}]}}},
        "Joint": {"kind": "hinge", "other": "Wall", "limits": [-1, 1]}}})");
    run("vehicle.tune", R"({"entity": "Car", "patch": {"damper": 1234.5}})");
    run("vehicle.input", R"({"entity": "Car", "steer": 0.3})");
    run("set_velocity", R"({"entity": "Car", "linear": [0, 0, 7], "angular": [0, 0.1, 0]})");
    run("save", path_param(folder / "a.json"));

    Driver other;
    other("spawn", R"({"name": "Leftover"})");
    EXPECT_EQ(number(other("load", path_param(folder / "a.json")), "entities"), 5);
    EXPECT_EQ(other.world.config().tick_rate, 120);
    EXPECT_EQ(must(other.world.input(must(other.world.find("Car")))).steer, 0.3f);
    for (const Json& name : at(run("entities"), "entities").items) {
        const std::string entity = R"({"entity": )" + line(name) + "}";
        for (const char* const field : {"components", "position", "linear_velocity", "angular_velocity", "mass"}) {
            EXPECT_EQ(line(other("get", entity), field), line(run("get", entity), field)) << entity;
        }
    }
}

TEST_F(Scene, a_part_that_tore_off_is_saved_in_its_place) {
    run.spawn_crash_scene();
    run.crash();
    ASSERT_EQ(number(run("damage.state", R"({"entity": "Car"})"), "parts_detached"), 1);
    run("save", path_param(folder / "a.json"));
    run("load", path_param(folder / "a.json"));
    const EntityState car = must(run.world.state(must(run.world.find("Car"))));
    const EntityState bumper = must(run.world.state(must(run.world.find("Bumper"))));
    EXPECT_TRUE(near(inverse(Pose{car.position, car.rotation}) * bumper.position, {0, -0.3f, 2.16f}, 1e-4f));
}

TEST_F(Scene, an_entity_may_name_one_that_comes_later) {
    run("load", with_entities(R"(
        "Lid": {"components": {"DetachablePart": {"vehicle": "A", "mass": 5}}},
        "A": {"components": {"Body": {"mass": 20}, "VehicleDamage": {}, "Joint": {"kind": "ball", "other": "B"}}},
        "B": {"components": {"Body": {}, "Joint": {"kind": "ball", "other": "A"}}})"));
    EXPECT_EQ(line(run("entities"), "entities"), R"(["Lid", "A", "B"])");
    EXPECT_NEAR(number(run("get", R"({"entity": "A"})"), "mass"), 25, 1e-3);
    EXPECT_EQ(text(run("get", R"({"entity": "A"})"), "components.Joint.other"), "B");
}

TEST_F(Scene, a_bare_object_of_entities_is_a_scene) {
    run("configure", R"({"tick_rate": 30})");
    run("load", file(R"({"version": {"tags": ["player"], "components": {"Body": {"mass": 3}}}})"));
    EXPECT_EQ(number(run("get", R"({"entity": "version"})"), "mass"), 3);
    EXPECT_EQ(run.world.config().tick_rate, 30);
}

TEST_F(Scene, a_scene_with_a_fault_changes_nothing) {
    run.spawn_crash_scene();
    run.crash();
    const std::string good = R"("A": {"components": {"Body": {}}}, )";
    EXPECT_TRUE(run.refuses("load", with_entities(good + R"("B": {"components": {"Body": {"mass": -1}}})"), "E_RANGE",
                            "entities.B.components.Body.mass", "scene.json"));
    EXPECT_TRUE(run.refuses("load",
                            with_entities(good + R"("B": {"components": {"Body": {}, "Joint": {"other": "Car"}}})"),
                            "E_UNKNOWN_ENTITY", "entities.B.components.Joint.other"));
    EXPECT_TRUE(run.refuses("load", with_entities(good + R"("B": {"components": {}, "linear_velocity": [1, 0, 0]})"),
                            "E_COMPONENT", "entities.B.linear_velocity"));
    EXPECT_TRUE(run.refuses("load", with_entities(good + good), "E_DUPLICATE_NAME", "entities.A"));
    EXPECT_TRUE(run.refuses("load", file("{\"A\":\n{\"components\" {}}}"), "E_JSON", "A.components", "line 2"));
    EXPECT_EQ(run.world.config().tick_rate, 60);
    EXPECT_EQ(number(run("damage.state", R"({"entity": "Car"})"), "parts_detached"), 1);
}

TEST_F(Scene, a_newer_version_or_another_kind_of_file_is_refused_as_such) {
    EXPECT_TRUE(run.refuses("load", file(R"({"novelty": 1, "format": "crumple.scene", "version": 2})"), "E_VERSION",
                            "version", "newer"));
    EXPECT_TRUE(run.refuses("load", file(R"({"format": "crumple.log", "version": 1})"), "E_TYPE", "format"));
    EXPECT_TRUE(run.refuses("load", file(R"({"entities": {}})"), "E_MISSING_FIELD", "format", "crumple.scene"));
}

TEST_F(Scene, models_move_with_their_scene) {
    const fs::path model = folder / "old/models/à b.glb";
    must(save_glb(must(load_model("builtin:cube")), model));
    run("spawn",
        R"({"name": "A", "components": {"MeshRenderer": {"model": "builtin:cube"}, "Body": {"shape": {"Model": )" +
            path_param(model) + "}}}}");
    run("save", path_param(folder / "old/a.json"));
    fs::rename(folder / "old", folder / "new");
    EXPECT_THAT(must(read_file(folder / "new/a.json")), testing::HasSubstr(R"("path": "models/à b.glb")"));

    run("load", path_param(folder / "new/a.json"));
    const Json components = at(run("get", R"({"entity": "A"})"), "components");
    EXPECT_TRUE(fs::equivalent(text(components, "Body.shape.Model.path"), folder / "new/models/à b.glb"));
    EXPECT_EQ(text(components, "MeshRenderer.model"), "builtin:cube");
}

TEST(ScenePaths, a_relative_name_comes_back_as_it_was) {
    for (const fs::path folder : {"", "scenes", "models/deep", "/tmp/elsewhere"}) {
        EXPECT_EQ(name_in_world(folder, name_in_folder(folder, "models/a.glb")), "models/a.glb") << folder;
    }
    EXPECT_EQ(name_in_folder("scenes", "models/a.glb"), "../models/a.glb");
    EXPECT_EQ(name_in_folder("scenes", "/elsewhere/a.glb"), "/elsewhere/a.glb");
}

// The mask is from `printf alice | xxhsum -H3`. Users' scenes hold such masks, so it can never change.
TEST_F(Scene, a_masked_folder_is_found_among_its_neighbours) {
    folder.write("bob/a.obj", "");
    folder.write("alice/a.obj", "");
    EXPECT_EQ(name_in_world(folder / "far", "../~4da10dd6/a.obj"), folder / "alice/a.obj");
}

// Never regenerate this file: every later release has to open it.
TEST_F(Scene, version_1_opens) {
    run("load", path_param(source_path("tests/control/formats/scene-1.json")));
    EXPECT_EQ(run.world.config().tick_rate, 120);
    EXPECT_EQ(line(run("get", R"({"entity": "Car"})"), "linear_velocity"), "[0, 0, 5]");
    EXPECT_EQ(text(run("get", R"({"entity": "Bumper"})"), "components.DetachablePart.vehicle"), "Car");
}

} // namespace
} // namespace crumple::test
