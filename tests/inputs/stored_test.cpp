// What release 0.1.0 wrote, or passed. Never regenerate these files: every later release has to open them whole.
// Its saved worlds are in tests/world, and its packets in tests/net.
#include "assets/image.hpp"
#include "control/driver.hpp"
#include "support/files.hpp"
#include "support/platform.hpp"

#include <crumple/scene.hpp>

#include <cmath>

namespace crumple::test {
namespace {

std::filesystem::path stored(const std::string& name) { return source_path("tests/control/formats/" + name); }

/// Every value of an older scene, under the same names. A newer one may have more.
void expect_kept(const Json& old, const Json& now, const std::string& path) {
    ASSERT_EQ(now.kind, old.kind) << path;
    if (old.kind == Json::Kind::number) {
        // A part's pose goes into its car's frame and back.
        EXPECT_NEAR(std::stod(now.text), std::stod(old.text), 1e-5 * (1 + std::abs(std::stod(old.text)))) << path;
    } else if (old.is_object()) {
        for (const Json& member : old.items) {
            const Json* const kept = now.find(member.key);
            ASSERT_NE(kept, nullptr) << path << '.' << member.key;
            expect_kept(member, *kept, path + '.' + member.key);
        }
    } else if (old.kind == Json::Kind::list) {
        ASSERT_EQ(now.items.size(), old.items.size()) << path;
        for (std::size_t i = 0; i < old.items.size(); ++i) {
            expect_kept(old.items[i], now.items[i], path + "[]");
        }
    } else {
        // A file is named from the scene's own folder.
        EXPECT_EQ(now.text.substr(now.text.rfind('/') + 1), old.text.substr(old.text.rfind('/') + 1)) << path;
    }
}

// The first is from space3d.save, and has every component. The second is from `crumple rig`.
TEST(Stored, scenes_of_version_1_open_whole) {
    for (const char* name : {"saved-scene-1.json", "rigged-scene-1.json"}) {
        const TempFolder folder;
        World world = must(World::create());
        must(load_scene(world, stored(name)));
        must(save_scene(world, folder / name));
        Json old = must(read_json_file(stored(name)));
        std::erase_if(old.items, [](const Json& member) { return member.key == "description"; });
        expect_kept(old, must(read_json_file(folder / name)), name);
        must(world.step(10));
    }
}

// It has every command that changes a world, with a scene and a saved world inside.
TEST(Stored, a_log_of_version_1_replays_whole) {
    Driver run;
    const Json replayed = run("replay", path_param(stored("saved-log-1.json")));
    EXPECT_EQ(number(replayed, "commands"), 38);
    EXPECT_EQ(number(replayed, "frame"), 60);
    EXPECT_EQ(line(run("entities"), "entities"),
              R"(["Floor", "Wall", "Car", "Bumper", "Hood", "Truck", "Trailer", "Late", "Tyred", "Arcade", "Crate", )"
              R"("Ship", "Submarine", "Balloon"])");
    EXPECT_EQ(number(run("damage.state", R"({"entity": "Car"})"), "body"), 1);
    EXPECT_NEAR(number(run("damage.state", R"({"entity": "Late"})"), "body"), 1 - 0.04 * (7 - 2), 1e-6);
    EXPECT_GT(number(run("vehicle.telemetry", R"({"entity": "Tyred"})"), "forward_speed"), 1);
    EXPECT_GT(number(run("vehicle.telemetry", R"({"entity": "Arcade"})"), "forward_speed"), 1);
    // It has flown for half a second, from 2 m/s and 20 N s on 20 kg.
    EXPECT_NEAR(number(run("get", R"({"entity": "Crate"})"), "linear_velocity.1"), 3 - standard_gravity / 2, 0.02);
}

TEST(Stored, a_scenario_of_version_1_passes) {
    REQUIRE_IMAGES();
    // Pictures change from release to release, so the golden stands in for the renderer.
    const auto draw = [](World&, const CaptureOptions&) { return assets::load_image(stored("golden-1.png")); };
    const TempFolder out;
    const ScenarioReport report =
        run_scenario(stored("scenario-1.json"), {.control{.capture = draw}, .out = out.path()});
    EXPECT_EQ(report.checks.size(), 11U);
    for (const ScenarioCheck& check : report.checks) {
        EXPECT_TRUE(check.passed) << check.step << ": " << check.detail;
    }
}

} // namespace
} // namespace crumple::test
