// `refuses` also checks that the hash is unchanged. Afterwards, the world must run on as one that saw no bad input.
#include "control/driver.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

class BadInput : public testing::Test {
protected:
    void SetUp() override { run.spawn_crash_scene(); }

    void TearDown() override {
        Driver untroubled;
        untroubled.spawn_crash_scene();
        untroubled.crash();
        run.crash();
        EXPECT_EQ(run.world.hash(), untroubled.world.hash());
        EXPECT_EQ(line(run("events")), line(untroubled("events")));
    }

    testing::AssertionResult refuses_spawn(const std::string& components, std::string_view code,
                                           const std::string& path, std::string_view message = {}) {
        return run.refuses("spawn", R"({"name": "New", "components": {)" + components + "}}", code,
                           "components." + path, message);
    }

    Driver run;
    TempFolder folder;
};

TEST_F(BadInput, malformed_json_gets_its_line_and_the_next_command_works) {
    const std::vector<Json> replies = run.replies("\n{\"command\": \"space3d.step\", \"params\": {\"frames\": 5}\n"
                                                  "{\"command\": \"space3d.entities\"}");
    ASSERT_EQ(replies.size(), 2);
    EXPECT_EQ(text(replies[0], "error.code"), "E_JSON");
    EXPECT_THAT(text(replies[0], "error.message"), testing::StartsWith("line 2"));
    EXPECT_EQ(text(replies[1], "result.entities.2"), "Car");
}

TEST_F(BadInput, what_is_no_command_is_refused) {
    const std::vector<Json> replies =
        run.replies(R"({} [1] {"command": 5} {"comand": "space3d.step"} {"command": "space3d.step", "params": [9]})");
    ASSERT_EQ(replies.size(), 5);
    EXPECT_EQ(text(replies[0], "error.code"), "E_MISSING_FIELD");
    EXPECT_EQ(text(replies[1], "error.code"), "E_TYPE");
    EXPECT_EQ(text(replies[2], "error.path"), "command");
    EXPECT_THAT(text(replies[3], "error.message"), testing::HasSubstr("did you mean 'command'?"));
    EXPECT_EQ(text(replies[4], "error.path"), "params");
}

TEST_F(BadInput, an_unknown_name_gets_the_nearest) {
    EXPECT_TRUE(run.refuses("stpe", "{}", "E_UNKNOWN_COMMAND", "command", "did you mean 'space3d.step'?"));
    EXPECT_TRUE(run.refuses("step", R"({"frame": 5})", "E_UNKNOWN_FIELD", "frame", "did you mean 'frames'?"));
    EXPECT_TRUE(run.refuses("vehicle.input", R"({"entity": "Car", "steer": 1, "throtle": 1})", "E_UNKNOWN_FIELD",
                            "throtle", "'throttle'?"));
    EXPECT_TRUE(run.refuses("get", R"({"entity": "Cra"})", "E_UNKNOWN_ENTITY", "entity", "'Car'?"));
    EXPECT_TRUE(run.refuses("component_schema", R"({"name": "Vehical"})", "E_UNKNOWN_COMPONENT", "name", "'Vehicle'?"));
    EXPECT_TRUE(refuses_spawn(R"("Vehicel": {})", "E_UNKNOWN_COMPONENT", "Vehicel", "'Vehicle'?"));
    EXPECT_TRUE(refuses_spawn(R"("Vehicle": {"overrides": {"mas": 1}})", "E_UNKNOWN_FIELD", "Vehicle.overrides.mas",
                              "'mass'?"));
    EXPECT_TRUE(refuses_spawn(R"("Vehicle": {"preset": "ralley"})", "E_RANGE", "Vehicle.preset", "'rally'?"));
    EXPECT_TRUE(refuses_spawn(R"("DetachablePart": {"vehicle": "Cart"})", "E_UNKNOWN_ENTITY", "DetachablePart.vehicle",
                              "'Car'?"));
    run("snapshot", R"({"name": "start"})");
    EXPECT_TRUE(run.refuses("restore", R"({"name": "strat"})", "E_UNKNOWN_NAME", "name", "'start'?"));
}

TEST_F(BadInput, a_value_out_of_range_is_refused_with_its_path) {
    EXPECT_TRUE(refuses_spawn(R"("Vehicle": {"overrides": {"mass": -1}})", "E_FX_VEHICLE_DESC",
                              "Vehicle.overrides.mass", "not -1"));
    EXPECT_TRUE(
        refuses_spawn(R"("Body": {"shape": {"Sphere": {"radius": 0}}})", "E_RANGE", "Body.shape.Sphere.radius"));
    EXPECT_TRUE(run.refuses("set", R"({"entity": "Car", "components": {"Transform3D": {"position": [1, 1, 1]},
        "VehicleDamage": {"overrides": {"engine_min_power": 2}}}})",
                            "E_FX_DAMAGE_DESC", "components.VehicleDamage.overrides.engine_min_power"));
    EXPECT_TRUE(run.refuses("vehicle.input", R"({"entity": "Car", "steer": 1, "throttle": 2})", "E_RANGE", "throttle"));
    EXPECT_TRUE(run.refuses("configure", R"({"sleeping": false, "tick_rate": 0})", "E_RANGE", "tick_rate"));
    EXPECT_TRUE(run.refuses("step", R"({"frames": -1})", "E_RANGE", "frames"));
    EXPECT_TRUE(run.refuses("raycast", R"({"direction": [0, 0, 0]})", "E_RANGE", "direction"));
    EXPECT_TRUE(run.refuses("set_velocity", R"({"entity": "Car", "linear": [1e30, 0, 0]})", "E_RANGE", "linear"));
    EXPECT_TRUE(run.refuses("vehicle.damage", R"({"entity": "Car", "speed": -3})", "E_RANGE", "speed"));
}

TEST_F(BadInput, a_value_that_is_not_finite_is_refused_with_its_path) {
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": 1e39})", "E_RANGE", "Body.mass", "too large"));
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": 1e999})", "E_RANGE", "Body.mass", "too large"));
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": "nan"})", "E_RANGE", "Body.mass", "finite"));
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": NaN})", "E_JSON", "Body.mass", "finite"));
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": -Infinity})", "E_JSON", "Body.mass", "line 1"));
}

TEST_F(BadInput, what_is_missing_or_given_twice_is_named) {
    EXPECT_TRUE(run.refuses("despawn", "{}", "E_MISSING_FIELD", "entity"));
    EXPECT_TRUE(run.refuses("vehicle.damage", R"({"entity": "Car"})", "E_MISSING_FIELD", "speed"));
    EXPECT_TRUE(run.refuses("spawn", R"({"name": "Car"})", "E_DUPLICATE_NAME", "name"));
    EXPECT_TRUE(refuses_spawn(R"("Body": {"mass": 1, "mass": 2})", "E_DUPLICATE_NAME", "Body.mass", "twice"));
}

TEST_F(BadInput, a_command_for_another_kind_of_entity_is_refused) {
    for (const char* const command :
         {"vehicle.input", "vehicle.telemetry", "vehicle.reset", "damage.state", "damage.repair"}) {
        EXPECT_TRUE(run.refuses(command, R"({"entity": "Wall"})", "E_COMPONENT", "entity", "Wall")) << command;
    }
    EXPECT_TRUE(run.refuses("vehicle.tune", R"({"entity": "Wall", "patch": {}})", "E_COMPONENT", "entity"));
    EXPECT_TRUE(
        run.refuses("damage.hit", R"({"entity": "Wall", "detach_part": "Bumper"})", "E_COMPONENT", "detach_part"));
}

TEST_F(BadInput, a_missing_or_truncated_model_is_refused) {
    must(save_glb(must(load_model("builtin:cube")), folder / "whole.glb"));
    const std::string bytes = must(read_file(folder / "whole.glb"));
    folder.write("cut.glb", bytes.substr(0, bytes.size() / 2));
    for (const auto& [name, code] : {std::pair{"none.glb", "E_FILE"}, std::pair{"cut.glb", "E_MODEL"}}) {
        const std::string path = (folder / name).string();
        EXPECT_TRUE(refuses_spawn(R"("Body": {}, "MeshRenderer": {"model": ")" + path + "\"}", code,
                                  "MeshRenderer.model", name));
        EXPECT_TRUE(run.refuses("model.info", path_param(path), code, "path", name));
    }
}

TEST_F(BadInput, a_file_that_cannot_be_read_or_written_is_named) {
    const std::string under_a_file = path_param(folder.write("file", "") / "a.json");
    for (const char* const command : {"load", "save", "log", "replay", "snapshot", "restore"}) {
        EXPECT_TRUE(run.refuses(command, under_a_file, "E_FILE", "path", "a.json")) << command;
    }
}

} // namespace
} // namespace crumple::test
