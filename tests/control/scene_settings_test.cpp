#include "control/driver.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

struct SceneSettings : testing::Test {
    static std::string scene(const std::string& config) {
        return R"({"scene": {"format": "crumple.scene", "version": 1, "entities": {}, "config": )" + config + "}}";
    }

    const std::string sea = scene(R"({"water_level": 2, "wind": [5, 0, 0], "waves": [{}], "tick_rate": 90})");
    const std::string land = scene("{}");
    TempFolder folder;
    Driver run{{.root = folder.path()}};
};

TEST_F(SceneSettings, a_second_level_runs_as_in_a_new_world) {
    Driver second;
    Driver fresh;
    second("load", path_param(source_path("samples/vessels/motorboat.scene.json")));
    for (Driver* each : {&second, &fresh}) {
        (*each)("load", path_param(source_path("samples/car-crash.scene.json")));
        (*each)("vehicle.input", R"({"entity": "Car", "throttle": 1})");
        (*each)("step", R"({"frames": 60})");
    }
    EXPECT_EQ(second.world.hash(), fresh.world.hash());
}

TEST_F(SceneSettings, what_the_program_or_the_host_set_stays) {
    must(run.world.configure({.tick_rate = 120}));
    run("load", sea);
    EXPECT_EQ(run.world.config().tick_rate, 90);
    run("configure", R"({"waterLevel": 2})");
    WorldConfig changed = run.world.config();
    changed.wind = {0, 0, 3};
    must(run.world.configure(changed));
    for (int again = 0; again < 2; ++again) {
        run("load", sea);
        run("load", land);
        EXPECT_EQ(run.world.config().tick_rate, 120);
        EXPECT_EQ(run.world.config().water_level, 2);
        EXPECT_EQ(run.world.config().wind, (Vec3{0, 0, 3}));
        EXPECT_TRUE(run.world.config().waves.empty());
    }
}

TEST_F(SceneSettings, they_go_with_their_scene_after_a_restore_a_replay_or_a_refusal) {
    const std::string own = line(run("configure", R"({"gravity": [0, -1.62, 0]})"));
    run("load", sea);
    run("snapshot", R"({"name": "sea"})");
    run("snapshot", path_param("sea"));
    run("log", path_param("log"));
    EXPECT_TRUE(run.refuses("load", scene(R"({"tick_rate": 1})"), "E_RANGE", "scene.config.tick_rate"));
    for (const auto& [command, params] : {std::pair<const char*, std::string>{"hash", "{}"},
                                          {"restore", R"({"name": "sea"})"},
                                          {"restore", path_param("sea")},
                                          {"replay", path_param("log")}}) {
        run(command, params);
        EXPECT_EQ(run.world.config().water_level, 2) << params;
        run("load", land);
        EXPECT_EQ(line(run("configure")), own) << params;
        run("log", path_param("whole"));
        EXPECT_EQ(line(Driver()("replay", path_param(folder / "whole")), "matches"), "true") << params;
    }
}

} // namespace
} // namespace crumple::test
