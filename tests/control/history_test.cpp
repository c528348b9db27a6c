#include "control/driver.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

class History : public testing::Test {
protected:
    std::string file(std::string_view name) const { return path_param(folder / name); }
    std::string both(std::string_view a, std::string_view b) const {
        return R"({"a": )" + file(a) + R"(, "b": )" + file(b) + "}";
    }

    /// A crash, with a touch of the brake before it.
    void record(std::string_view name, const std::string& brake) const {
        Driver driver;
        driver.spawn_crash_scene();
        driver("step", R"({"frames": 25})");
        driver("vehicle.input", R"({"entity": "Car", "brake": )" + brake + "}");
        driver("snapshot", file(std::string(name) + ".early"));
        driver.crash();
        driver("snapshot", file(std::string(name) + ".late"));
        driver("log", file(name));
    }

    TempFolder folder;
    Driver run;
};

TEST_F(History, a_log_holds_the_saved_world_that_was_restored_and_writes_none) {
    record("a", "0");
    EXPECT_EQ(line(run("restore", file("a.early")), "exact"), "true");
    run.crash();
    run("snapshot", file("a.early"));
    run("log", file("again"));
    std::filesystem::remove(folder / "a.early");
    EXPECT_EQ(line(Driver()("replay", file("again")), "matches"), "true");
    EXPECT_FALSE(std::filesystem::exists(folder / "a.early"));

    folder.write("bad", R"({"format": "crumple.log", "version": 1, "commands": [
        {"command": "space3d.snapshot", "params": {"path": "written"}}]})");
    EXPECT_TRUE(run.refuses("replay", file("bad"), "E_UNSUPPORTED", "commands[0].path"));
    EXPECT_TRUE(run.refuses("restore", file("bad"), "E_CORRUPT", "path", "no saved world"));
    EXPECT_TRUE(run.refuses("restore", "{}", "E_MISSING_FIELD", "name"));
}

TEST_F(History, diff_names_the_first_frame_entity_and_field_of_two_logs_or_moments) {
    record("a", "0");
    record("b", "0.5");
    const std::string cause =
        R"({"same": false, "frame": 25, "entity": "Car", "field": "vehicle.car.input.brake", "a": "0", "b": "0.5"})";
    EXPECT_EQ(line(run("diff", both("a", "b"))), cause);
    EXPECT_EQ(line(run("diff", both("a.early", "b.early"))), cause);
    EXPECT_EQ(line(run("diff", both("a", "b.early"))), cause);
    EXPECT_EQ(number(run("diff", both("a.late", "b.late")), "frame"), 115);
    for (const char* const same : {"b", "b.early", "b.late"}) {
        EXPECT_EQ(line(run("diff", both("b", same))), R"({"same": true})") << same;
    }

    run("replay", file("b"));
    EXPECT_EQ(line(run("diff", R"({"a": )" + file("a") + "}")), cause);
    run("snapshot", R"({"name": "kept"})");
    run("apply_impulse", R"({"entity": "Car", "impulse": [0, 100, 0]})");
    EXPECT_EQ(text(run("diff", R"({"a": {"name": "kept"}})"), "entity"), "Car");
    EXPECT_TRUE(run.refuses("diff", both("a", "missing"), "E_FILE", "b.path"));
}

TEST_F(History, diff_finds_a_moment_in_a_log_that_passed_its_frame_before) {
    run.spawn_crash_scene();
    run("snapshot", R"({"name": "start"})");
    run.crash();
    run("restore", R"({"name": "start"})");
    run("step", R"({"frames": 2})");
    run("snapshot", file("moment"));
    run("log", file("log"));
    EXPECT_EQ(line(run("diff", both("log", "moment"))), R"({"same": true})");
}

TEST_F(History, events_after_a_restore_say_that_they_are_repeats) {
    run.spawn_crash_scene();
    run("snapshot", R"({"name": "start"})");
    run.crash();
    EXPECT_EQ(at(run("events"), "events.0").find("repeated"), nullptr);
    run("restore", R"({"name": "start"})");
    run.crash();
    EXPECT_EQ(line(run("events"), "events.0.repeated"), "true");
    run("restore", R"({"name": "start"})");
    run("step", R"({"frames": 100})");
    EXPECT_EQ(text(run("events"), "withdrawn.0.entity"), "Car");
}

} // namespace
} // namespace crumple::test
