#include "assets/image.hpp"
#include "control/driver.hpp"
#include "control/scenario.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Grey, with one white pixel for each frame so far.
Result<Image> draw(World& world, const CaptureOptions& options) {
    Image image{options.width, options.height,
                std::vector<std::uint8_t>(std::size_t{4} * options.width * options.height, 100)};
    std::fill_n(image.pixels.begin(), 4 * world.frame(), 255);
    return image;
}

class Scenario : public testing::Test {
protected:
    void SetUp() override {
        Driver driver;
        driver.spawn_crash_scene();
        driver("save", path_param(folder / "scene.json"));
    }

    ScenarioReport run(const std::string& steps) const {
        const std::string start = R"({"format": "crumple.scenario", "version": 1, "scene": "scene.json", "steps": [)";
        return run_scenario(folder.write("a.json", start + steps + "]}"), options);
    }

    // A + for each check that held, and a - for each that did not.
    std::string marks(const std::string& steps) const {
        const ScenarioReport report = run(steps);
        std::string found;
        for (const ScenarioCheck& check : report.checks) {
            found += check.passed ? '+' : '-';
        }
        EXPECT_EQ(report.passed, found.find('-') == std::string::npos);
        return found;
    }

    std::string fault(const std::string& step) const {
        const ScenarioReport report = run(step + R"(, {"kind": "determinism"})");
        EXPECT_FALSE(report.passed);
        return report.checks.back().step + ": " + report.checks.back().detail;
    }

    TempFolder folder;
    ScenarioOptions options{.control = {draw}, .out = folder / "out"};
    const std::string crash = R"({"command": "space3d.set_velocity", "params": {"entity": "Car", "linear": [0, 0, 16]}},
        {"command": "space3d.step", "params": {"frames": 90}},)";
};

TEST_F(Scenario, a_feature_is_held_against_its_limits) {
    EXPECT_EQ(marks(R"({"kind": "feature", "entity": "Car", "field": "VehicleDamage.body", "max": 0.6},)" + crash + R"(
        {"kind": "feature", "entity": "Car", "field": "VehicleDamage.body", "max": 0.6},
        {"kind": "feature", "entity": "Car", "field": "Vehicle.speed", "min": 10},
        {"kind": "feature", "entity": "Car", "field": "Transform3D.position.z", "min": 5, "max": 11.5},
        {"kind": "feature", "entity": "Car", "field": "Vehicle.wheels[3].surface", "equals": "asphalt"},
        {"kind": "feature", "entity": "Car", "field": "VehicleDamage.parts_detached", "equals": 1},
        {"kind": "feature", "entity": "Car", "field": "Vehicle.airborne", "equals": true})"),
              "-+-+++-");
}

TEST_F(Scenario, events_are_counted_since_they_were_last_asked_for) {
    const std::string detached = R"({"kind": "event", "event": "part_detached", "entity": "Bumper"},)";
    EXPECT_EQ(marks(detached + crash + detached + R"(
        {"kind": "event", "event": "part_detached", "entity": "Car"},
        {"kind": "event", "event": "part_detached", "max": 0},
        {"kind": "event", "event": "joint_broken", "max": 0},
        {"command": "space3d.events"},)" +
                    detached),
              "-+--+-");
}

TEST_F(Scenario, the_state_is_held_against_a_snapshot) {
    const std::string same = R"({"kind": "same_state", "snapshot": "start"},)";
    EXPECT_EQ(marks(R"({"command": "space3d.snapshot", "params": {"name": "start"}},)" + crash + same +
                    R"({"command": "space3d.restore", "params": {"name": "start"}},)" + same),
              "-+");
}

TEST_F(Scenario, the_determinism_check_notices_a_change_that_no_command_made) {
    REQUIRE_IMAGES();
    const std::string steps =
        crash + R"({"command": "space3d.capture", "params": {"path": "a.png"}}, {"kind": "determinism"})";
    EXPECT_EQ(marks(steps), "+");
    options.control.capture = [](World& world, const CaptureOptions& picture) {
        must(world.step());
        return draw(world, picture);
    };
    EXPECT_EQ(marks(steps), "-");
}

TEST_F(Scenario, a_golden_is_written_on_request_and_then_compared_within_its_tolerance) {
    REQUIRE_IMAGES();
    const std::string golden =
        R"({"kind": "golden", "path": "goldens/g.png", "width": 10, "height": 10, "tolerance": 0.025},)";
    const std::string two_steps = R"({"command": "space3d.step", "params": {"frames": 2}},)";
    EXPECT_THAT(run(golden).checks.at(0).detail, HasSubstr("--update-goldens"));
    EXPECT_FALSE(fs::exists(folder / "goldens/g.png"));

    options.update_goldens = true;
    EXPECT_EQ(marks(golden + two_steps + two_steps + golden), "+-");
    options.update_goldens = false;
    EXPECT_EQ(marks(golden + two_steps + golden + two_steps + golden), "++-");

    const Image difference = must(assets::load_image(folder / "out/g.difference.png"));
    EXPECT_THAT(std::vector(&difference.pixels[12], &difference.pixels[20]),
                testing::ElementsAre(255, 0, 0, 255, 217, 217, 217, 255));
    EXPECT_TRUE(fs::exists(folder / "out/g.actual.png"));
    EXPECT_THAT(run(R"({"kind": "golden", "path": "goldens/g.png"})").checks.at(0).detail,
                HasSubstr("10 by 10 pixels"));
}

TEST_F(Scenario, a_step_that_is_wrong_ends_it_with_the_cause) {
    EXPECT_THAT(fault(R"({"command": "space3d.step", "params": {"frames": -1}})"), HasSubstr("steps[0].frames: must"));
    EXPECT_THAT(fault(R"({"kind": "faeture"})"), HasSubstr("did you mean 'feature'?"));
    EXPECT_THAT(fault(R"({"kind": "feature", "entity": "Car", "field": "Vehicle.sped", "max": 1})"),
                HasSubstr("'speed'?"));
    EXPECT_THAT(fault(R"({"kind": "feature", "entity": "Car", "field": "Vehicle.speed"})"),
                HasSubstr("needs min, max"));
    EXPECT_THAT(fault(R"({"kind": "feature", "entity": "Car", "field": "Vehicle.wheels", "min": 1})"),
                HasSubstr("need a number"));
    EXPECT_THAT(fault(R"({"kind": "feature", "entity": "Car", "field": "Vehicle.wheels[4].load", "min": 1})"),
                HasSubstr("0 to 3"));
    EXPECT_THAT(fault(R"({"kind": "event", "event": "part_detached", "entity": "Bumpr", "max": 0})"),
                HasSubstr("'Bumper'?"));
}

} // namespace
} // namespace crumple::test
