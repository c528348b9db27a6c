#include "control/driver.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

constexpr std::string_view convoy = R"({
  "Player": {"tags": ["player"], "components": {
    "MeshPrimitive": {"primitive": "box", "width": 1.8, "height": 1, "depth": 4, "position": [0, 0.5, 0]},
    "CarDrive": {"maxSpeed": 46, "acceleration": 23, "braking": 43},
    "ContactImpulse": {"mass": 3}}},
  "ConvoyTruck": {"tags": ["traffic"], "components": {
    "MeshPrimitive": {"primitive": "box", "width": 2.2, "height": 2.4, "depth": 6, "position": [0, 1.2, 60]},
    "CarDrive": {"maxSpeed": 20, "keyboardControlled": false},
    "ContactImpulse": {"mass": 6, "restitution": 0.15}}}})";

class ArcadeCommands : public testing::Test {
protected:
    TempFolder folder;
    Driver run;

    void SetUp() override { run("load", path_param(folder.write("convoy.json", convoy))); }
};

TEST_F(ArcadeCommands, keys_drive_the_player_into_the_truck) {
    EXPECT_EQ(line(run("get", R"({"entity": "ConvoyTruck"})"), "position"), "[0, 1.2, 60]");
    run("arcade.keys", R"({"up": true})");
    run("step", R"({"frames": 140})");
    const Json events = run("events");
    EXPECT_EQ(text(events, "events.0.event"), "contactImpulse.touched");
    EXPECT_EQ(text(events, "events.1.event"), "contactImpulse.bumped");
    EXPECT_EQ(text(events, "events.1.a"), "Player");
    EXPECT_EQ(text(events, "events.1.b"), "ConvoyTruck");
    EXPECT_GT(number(events, "events.1.penetration"), 0);
    EXPECT_NEAR(number(events, "events.1.speed"), 46, 1e-4);
    EXPECT_GT(number(run("vehicle.telemetry", R"({"entity": "ConvoyTruck"})"), "speed"), 15);
}

TEST_F(ArcadeCommands, controls_are_held_and_saved_with_the_motion) {
    run("arcade.input", R"({"entity": "ConvoyTruck", "throttle": true})");
    run("arcade.input", R"({"entity": "ConvoyTruck", "steer": -0.5})");
    run("step", R"({"frames": 100})");
    const Json before = run("get", R"({"entity": "ConvoyTruck"})");
    EXPECT_GT(number(before, "position.0"), 1);
    run("save", path_param(folder / "saved.json"));
    run("load", path_param(folder / "saved.json"));
    const Json after = run("get", R"({"entity": "ConvoyTruck"})");
    EXPECT_EQ(line(after, "position"), line(before, "position"));
    EXPECT_EQ(line(after, "linear_velocity"), line(before, "linear_velocity"));
    EXPECT_EQ(number(run("vehicle.telemetry", R"({"entity": "ConvoyTruck"})"), "throttle"), 1);
}

TEST_F(ArcadeCommands, the_overrides_of_a_stand_in_patch_its_preset) {
    run("set", R"({"entity": "ConvoyTruck", "components": {
        "StandIn": {"vehicle": {"overrides": {"drag": 3}, "preset": "truck"}}}})");
    EXPECT_EQ(number(run("get", R"({"entity": "ConvoyTruck"})"), "mass"), vehicle_preset(VehiclePreset::truck).mass);
}

TEST_F(ArcadeCommands, refusals_name_the_field) {
    EXPECT_TRUE(run.refuses("set", R"({"entity": "Player", "components": {"ContactImpulse": {"maxImpulse": -1}}})",
                            "E_RANGE", "components.ContactImpulse.max_impulse"));
    EXPECT_TRUE(run.refuses("spawn", R"({"components": {"CarDrive": {}, "Vehicle": {}}})", "E_COMPONENT",
                            "components.CarDrive", "Vehicle"));
    EXPECT_TRUE(run.refuses("arcade.input", R"({"entity": "Player", "brake": 2})", "E_RANGE", "brake"));
    EXPECT_TRUE(run.refuses("vehicle.tune", R"({"entity": "Player", "patch": {}})", "E_COMPONENT", "entity"));
    run("spawn", R"({"name": "Empty"})");
    EXPECT_TRUE(run.refuses("arcade.input", R"({"entity": "Empty"})", "E_COMPONENT", "entity", "CarDrive"));
}

} // namespace
} // namespace crumple::test
