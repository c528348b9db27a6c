#include "control/driver.hpp"
#include "control/log.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/heap.hpp"

namespace crumple::test {
namespace {

class Log : public testing::Test {
protected:
    std::string with_commands(const std::string& commands) const {
        return path_param(
            folder.write("made.json", R"({"format": "crumple.log", "version": 1, "commands": [)" + commands + "]}"));
    }

    TempFolder folder;
    std::string file = path_param(folder / "log.json");
    Driver run;
};

TEST_F(Log, replays_to_the_same_hash_through_snapshots_and_refusals) {
    run("configure", R"({"tick_rate": 100})");
    run.spawn_crash_scene();
    run("snapshot", R"({"name": "start"})");
    run.crash();
    run("restore", R"({"name": "start"})");
    EXPECT_TRUE(run.refuses("step", R"({"frames": "many"})", "E_TYPE", "frames"));
    run("despawn", R"({"entity": "Bumper"})");
    const std::string id =
        line(run("spawn", R"({"components": {"Transform3D": {"position": [5, 1, 0]}, "Body": {}}})"), "id");
    run("apply_impulse", R"({"impulse": [0.1, 700, 0], "entity": )" + id + "}");
    run("vehicle.input", R"({"entity": "Car", "throttle": 0.7, "steer": 0.1})");
    run.crash();
    const Json written = run("log", file);

    Driver other;
    other("configure", R"({"gravity": [0, -1, 0]})");
    other.spawn_crash_scene();
    other.crash();
    const Json replayed = other("replay", file);
    EXPECT_EQ(other.world.hash(), run.world.hash());
    EXPECT_EQ(line(replayed, "matches"), "true");
    EXPECT_EQ(line(replayed, "commands"), line(written, "commands"));
    EXPECT_EQ(line(other("events")), line(run("events")));
    EXPECT_EQ(line(other("restore", R"({"name": "start"})")), line(run("restore", R"({"name": "start"})")));
}

TEST_F(Log, goes_on_from_a_replay) {
    run.spawn_crash_scene();
    run("log", file);
    Driver second;
    second("replay", file);
    second.crash();
    second("log", file);
    run("replay", file);
    EXPECT_EQ(run.world.frame(), 90);
    EXPECT_EQ(run.world.hash(), second.world.hash());
}

TEST_F(Log, holds_a_scene_as_it_was_loaded) {
    must(save_glb(must(load_model("builtin:cube")), folder / "scenes/cube.glb"));
    const std::string scene = path_param(folder.write(
        "scenes/a.json", R"({"A": {"components": {"Body": {"shape": {"Model": {"path": "cube.glb"}}}}}})"));
    run("load", scene);
    run("step", R"({"frames": 20})");
    run("save", R"({"force": true, )" + scene.substr(1));
    run("log", file);
    EXPECT_EQ(line(Driver()("replay", file), "matches"), "true");
}

TEST_F(Log, tells_when_the_world_was_changed_behind_it) {
    run.spawn_crash_scene();
    must(run.world.step());
    run("log", file);
    EXPECT_EQ(line(run("replay", file), "matches"), "false");
}

TEST_F(Log, a_broken_one_changes_nothing) {
    run.spawn_crash_scene();
    run("snapshot", R"({"name": "kept"})");
    run("log", file);
    const std::string whole = must(read_file(folder / "log.json"));
    const std::string cut = path_param(folder.write("cut.json", whole.substr(0, whole.rfind(']'))));
    EXPECT_TRUE(run.refuses("replay", cut, "E_JSON", "commands[5]", "never closed"));
    EXPECT_TRUE(run.refuses("replay", with_commands(R"({"command": "space3d.step"},
        {"command": "space3d.despawn", "params": {"entity": "Car"}})"),
                            "E_UNKNOWN_ENTITY", "commands[1].entity"));
    EXPECT_TRUE(run.refuses("replay",
                            path_param(folder.write("new.json", R"({"format": "crumple.log", "version": 2})")),
                            "E_VERSION", "version"));
    run("restore", R"({"name": "kept"})");
    EXPECT_EQ(number(run("log", file), "commands"), 6);
}

TEST_F(Log, cannot_write_files_or_run_itself) {
    for (const std::string command : {"space3d.save", "space3d.replay"}) {
        const std::string log = with_commands(R"({"command": ")" + command + R"(", "params": {"path": "made.json"}})");
        EXPECT_TRUE(run.refuses("replay", log, "E_UNSUPPORTED", "commands[0]", command));
    }
}

TEST_F(Log, its_keys_may_come_in_any_order_with_comments_between) {
    const std::string sorted = path_param(folder.write("sorted.json", R"(// Sorted by a tool.
        {"commands": [{"command": "space3d.step"}, /* and */ {"command": "space3d.step"},],
         "config": {"tick_rate": 90}, "format": "crumple.log", "version": 1,})"));
    EXPECT_EQ(number(run("replay", sorted), "frame"), 2);
    EXPECT_EQ(run.world.config().tick_rate, 90);
    EXPECT_TRUE(
        run.refuses("replay", with_commands(R"({"command": "space3d.step"} {})"), "E_JSON", "commands[1]", "','"));
    EXPECT_TRUE(run.refuses("replay", with_commands(R"(], "commands": [)"), "E_DUPLICATE_NAME", "commands"));
}

TEST_F(Log, is_kept_and_read_in_memory_that_does_not_grow) {
    constexpr int count = 40'000;
    constexpr std::size_t allowance = 1 << 20; // A quarter of the text.
    const std::string name(60, 'a');
    run("spawn", R"({"name": ")" + name + R"(", "components": {"Vehicle": {}}})");
    std::size_t before = heap_in_use();
    for (int i = 0; i < count; ++i) {
        run("vehicle.input", fmt::format(R"({{"entity": "{}", "steer": {}}})", name, static_cast<float>(i) / count));
    }
    EXPECT_LT(heap_in_use(), before + allowance);
    EXPECT_EQ(number(run("log", file), "commands"), count + 1);

    before = heap_in_use();
    const control::LogFile log = must(control::open_log(folder / "log.json"));
    for (int i = 0; i < count; ++i) {
        ASSERT_TRUE(must(log.source.next()));
    }
    EXPECT_LT(heap_in_use(), before + allowance);
    EXPECT_EQ(line(run("replay", file), "matches"), "true");
    EXPECT_LT(heap_in_use(), before + allowance);
}

TEST(Events, the_latest_hundred_thousand_wait_in_under_twelve_megabytes) {
    const std::size_t before = heap_in_use();
    control::EventRing ring;
    for (std::uint64_t frame = 0; frame < 150'000; ++frame) {
        ASSERT_EQ(ring.add({.kind = EventKind::bumped, .frame = frame}, {std::to_string(frame), "Wall"}),
                  frame < 100'000);
    }
    EXPECT_LT(heap_in_use(), before + 12'000'000);
    const control::EventReport oldest = ring.reports().front();
    EXPECT_EQ(std::tuple(oldest.frame, oldest.entity, oldest.other), std::tuple(50'000, "50000", "Wall"));
}

TEST_F(Log, can_be_turned_off) {
    EXPECT_TRUE(Driver({.keep_log = false}).refuses("log", file, "E_UNSUPPORTED", "", "keep_log"));
}

// Never regenerate this file: every later release has to open it. Its hash holds only while the physics is the same.
TEST_F(Log, version_1_opens) {
    const Json replayed = run("replay", path_param(source_path("tests/control/formats/log-1.json")));
    EXPECT_EQ(number(replayed, "frame"), 40);
    EXPECT_EQ(line(run("entities"), "entities"), R"(["Floor", "Ball"])");
}

} // namespace
} // namespace crumple::test
