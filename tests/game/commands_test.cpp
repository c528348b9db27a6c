// What a game needs, through the table that JSON, Lua, MCP and Python share.
#include "control/driver.hpp"
#include "support/files.hpp"

#include <fmt/format.h>

namespace crumple::test {
namespace {

constexpr std::string_view tagged_scene = R"({"format": "crumple.scene", "version": 1, "entities": {
    "Player": {"tags": ["player", "red"], "user_data": -7, "components": {
        "MeshPrimitive": {"position": [0, 0.5, 0]}, "CarDrive": {"coasting": 0, "grip": 0}}},
    "Hunter": {"tags": ["red"], "components": {"Transform3D": {"position": [30, 0.8, 0]},
        "Vehicle": {"overrides": {"layer": 2}}, "PathDriver": {"target": "Prey"}}},
    "Prey": {"components": {"Transform3D": {"position": [30, 0.5, 40]}, "Body": {}}}}})";

TEST(GameCommands, queries_take_a_filter_singly_and_in_batches) {
    Driver run;
    run.spawn_crash_scene();
    EXPECT_EQ(text(run("raycast", R"({"origin": [0, 0.8, -9], "direction": [0, 0, 1], "ignore": ["Car"]})"), "entity"),
              "Wall");
    EXPECT_EQ(line(run("raycast", R"({"origin": [0, 9, 0], "collides_with": 2})"), "hit"), "false");
    const std::string ball = R"("shape": {"Sphere": {"radius": 0.5}})";
    for (const char* const start : {"origin", "position"}) {
        const std::string cast = fmt::format(R"({{{}, "{}": [3, 1, 0], "direction": [0, 0, 1]}})", ball, start);
        EXPECT_NEAR(number(run("shape_cast", cast), "distance"), 11, 2e-3);
    }
    EXPECT_EQ(line(run("overlap", "{" + ball + R"(, "position": [3, 0.2, 12]})")),
              R"({"entities": ["Floor", "Wall"]})");
    EXPECT_EQ(text(run("raycasts", R"({"rays": [{"origin": [9, 9, 0]}, {"origin": [0, 9, 0]}]})"), "hits.1.entity"),
              "Car");
    EXPECT_EQ(text(run("shape_casts", "{\"casts\": [{" + ball + R"(, "position": [0, 9, 0]}], "ignore": ["Car"]})"),
                   "hits.0.entity"),
              "Floor");
    EXPECT_EQ(line(run("overlaps", "{\"shapes\": [{" + ball + R"(, "position": [9, 0, 0]}]})"), "overlaps.0.entities"),
              R"(["Floor"])");
    EXPECT_TRUE(run.refuses("raycast", R"({"ignore": ["Cra"]})", "E_UNKNOWN_ENTITY", "ignore[0]", "'Car'?"));
    EXPECT_TRUE(
        run.refuses("raycasts", R"({"rays": [{}, {"origin": [1e999, 0, 0]}]})", "E_RANGE", "rays[1].origin[0]"));
}

TEST(GameCommands, a_scene_keeps_tags_numbers_layers_and_targets) {
    const TempFolder folder;
    Driver first;
    first("load", path_param(folder.write("game.json", tagged_scene)));
    first("save", path_param(folder / "saved.json"));
    Driver run;
    run("load", path_param(folder / "saved.json"));
    EXPECT_EQ(line(run("entities", R"({"tag": "red"})")), R"({"entities": ["Player", "Hunter"]})");
    const Json player = run("get", R"({"entity": "Player"})");
    EXPECT_EQ(line(player, "tags"), R"(["player", "red"])");
    EXPECT_EQ(number(player, "user_data"), -7);
    const Json hunter = at(run("get", R"({"entity": "Hunter"})"), "components");
    EXPECT_EQ(text(hunter, "PathDriver.target"), "Prey");
    EXPECT_EQ(number(hunter, "Vehicle.overrides.layer"), 2);
}

TEST(GameCommands, a_nudge_moves_an_arcade_car_and_the_log_replays_all_of_them) {
    const TempFolder folder;
    Driver run({.keep_log = true});
    run("load", path_param(folder.write("game.json", tagged_scene)));
    run.replies(R"({"command": "carDrive.nudge", "params": {"entity": "Player", "dx": 2, "dz": -1, "dvz": 3}})");
    run("set_layers", R"({"entity": "Hunter", "layer": 3, "collides_with": 1})");
    run("set_tags", R"({"entity": "Prey", "tags": ["loot"]})");
    run("set_user_data", R"({"entity": "Prey", "user_data": 9007199254740991})");
    run("apply_force", R"({"entity": "Prey", "force": [60000, 0, 0]})");
    run("apply_torque", R"({"entity": "Prey", "torque": [0, 10000, 0]})");
    run("step", R"({"frames": 60})");
    const Json pose = at(run("poses", R"({"entities": ["Player"], "lag": 1})"), "poses.0");
    EXPECT_NEAR(number(pose, "position.0"), 2, 1e-4);
    EXPECT_NEAR(number(pose, "position.2"), -1 + 3 * 59.0 / 60, 1e-3);
    const Json prey = run("get", R"({"entity": "Prey"})");
    EXPECT_NEAR(number(prey, "linear_velocity.0"), 1, 1e-4);
    EXPECT_NEAR(number(prey, "angular_velocity.1"), 1, 1e-3);

    run("log", path_param(folder / "log.jsonl"));
    Driver again;
    again("replay", path_param(folder / "log.jsonl"));
    EXPECT_EQ(again.world.hash(), run.world.hash());
}

TEST(GameCommands, a_sensor_s_events_name_even_what_has_been_removed) {
    Driver run;
    run("spawn", R"({"name": "Gate", "components": {"Body": {"kind": "Fixed", "sensor": true}}})");
    run("spawn", R"({"name": "Crate", "components": {"Body": {}}})");
    run("step");
    run("despawn", R"({"entity": "Crate"})");
    run("step", R"({"frames": 3})");
    const Json events = at(run("events"), "events");
    ASSERT_EQ(events.items.size(), 2);
    EXPECT_EQ(text(events, "0.event") + text(events, "0.entity") + text(events, "0.other"), "sensor_enteredGateCrate");
    EXPECT_EQ(text(events, "1.event") + text(events, "1.entity") + text(events, "1.other"), "sensor_leftGateCrate");
}

TEST(GameCommands, a_vessel_with_no_body_floats_through_a_quay) {
    for (const std::string body : {"true", "false"}) {
        Driver run;
        run("spawn",
            R"({"components": {"Transform3D": {"position": [0, 0, 12]}, "Body": {"kind": "Fixed", "shape": {"Box": {"half_extents": [30, 9, 1]}}}}})");
        run("spawn",
            R"({"name": "Boat", "components": {"Vessel": {"hull": {"size": [2, 1, 5]}, "mass": 3000, "velocity": [0, 0, 12], "body": )" +
                body + "}}}");
        run("step", R"({"frames": 240})");
        const Json boat = run("get", R"({"entity": "Boat"})");
        EXPECT_EQ(number(boat, "position.2") > 10, body == "false") << line(boat, "position");
        EXPECT_NEAR(number(boat, "position.1"), 0, 1);
    }
}

TEST(GameCommands, lines_and_stages_come_as_lists) {
    Driver run;
    run.spawn_crash_scene();
    run("set_profiling");
    run("step");
    EXPECT_EQ(at(run("debug_lines", R"({"colliders": true, "center": [0, 1, 12], "radius": 5})"), "lines").items.size(),
              12);
    const Json vehicles = at(run("profile"), "stages.4");
    EXPECT_EQ(text(vehicles, "name"), "vehicles");
    EXPECT_EQ(number(vehicles, "count"), 1);
    EXPECT_GT(number(vehicles, "seconds"), 0);
}

} // namespace
} // namespace crumple::test
