#include "assets/limits.hpp"
#include "control/driver.hpp"
#include "io/file.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

struct RecordCommands : testing::Test {
    TempFolder folder;
    Driver driver{{.root = (folder / "root").string()}};

    RecordCommands() {
        std::filesystem::create_directory(folder / "root");
        driver.spawn_crash_scene();
    }

    std::string saved(const std::string& command) {
        driver("record." + command, path_param("saved"));
        return must(read_file(folder / "root/saved"));
    }
};

TEST_F(RecordCommands, samples_are_taken_from_the_start_until_the_stop) {
    REQUIRE_IMAGES();
    driver("step", R"({"frames": 7})");
    driver("record.start", R"({"every": 3, "telemetry_of": ["Car"]})");
    driver.crash();
    driver("record.stop");
    driver("step", R"({"frames": 30})");
    EXPECT_EQ(line(driver("record.save_glb", path_param("run.glb"))),
              R"({"samples": 31, "duration": 1.5, "full": false})");
    EXPECT_THAT(model_info(must(load_model(folder / "root/run.glb"))).nodes, testing::Contains("Car.wheel.4"));
    EXPECT_EQ(std::ranges::count(saved("save_csv"), '\n'), 1 + 31);
}

TEST_F(RecordCommands, a_log_of_a_run_that_nobody_recorded_can_be_recorded_as_it_is_replayed) {
    REQUIRE_IMAGES();
    driver.crash();
    const std::string last_speed = line(driver("vehicle.telemetry", R"({"entity": "Car"})"), "speed");
    driver("log", path_param("run.json"));
    driver("load", R"({"scene": {"format": "crumple.scene", "version": 1, "entities": {}}})");
    driver("record.start");
    EXPECT_EQ(line(driver("replay", path_param("run.json")), "matches"), "true");
    const std::string table = saved("save_csv");
    EXPECT_EQ(std::ranges::count(table, '\n'), 1 + 90);
    EXPECT_THAT(table.substr(table.rfind("\n1.483333,90,Car,")), testing::HasSubstr(',' + last_speed + ','));
    EXPECT_THAT(saved("save_glb"), testing::HasSubstr(R"("path": "weights")"));
}

TEST_F(RecordCommands, an_animation_too_large_to_load_is_not_saved) {
    const std::size_t triangles = model_info(must(load_model("builtin:car_body"))).triangles;
    for (std::size_t sum = 0; sum <= assets::max_triangles; sum += triangles) {
        must(driver.world.spawn("", {.mesh_renderer = MeshRenderer{"builtin:car_body"}}));
    }
    driver("record.start");
    EXPECT_TRUE(driver.refuses("record.save_glb", path_param("a.glb"), "E_CAPACITY", "", "hide some entities"));
}

TEST_F(RecordCommands, a_refusal_names_its_cause_and_keeps_the_recording) {
    EXPECT_TRUE(driver.refuses("record.save_glb", path_param("a.glb"), "E_UNSUPPORTED", "", "space3d.record.start"));
    driver("record.start");
    driver("step", R"({"frames": 4})");
    EXPECT_TRUE(driver.refuses("record.start", R"({"every": 0})", "E_RANGE", "every"));
    EXPECT_TRUE(driver.refuses("record.start", R"({"hidden": ["Flor"]})", "E_UNKNOWN_ENTITY", "hidden[0]", "Floor"));
    EXPECT_TRUE(driver.refuses("record.start", R"({"telemetry_of": ["Wall"]})", "E_COMPONENT", "telemetry_of[0]"));
    for (const char* const command : {"record.save_glb", "record.save_csv"}) {
        EXPECT_TRUE(driver.refuses(command, path_param("../outside"), "E_FILE", "path", "is outside"));
    }
    EXPECT_EQ(number(driver("record.stop"), "samples"), 5);
}

} // namespace
} // namespace crumple::test
