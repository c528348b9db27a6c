#include "apps/program.hpp"

namespace crumple::test {
namespace {

using testing::HasSubstr;

std::string scenario(const std::string& color, int least_mass) {
    return R"({"format": "crumple.scenario", "version": 1, "scene": {"Box": {"components": {"Body": {"mass": 5},
        "MeshRenderer": {"model": "builtin:cube", "base_color": )" +
           color + R"(}}}}, "steps": [{"kind": "golden", "path": "box.png", "width": 64, "height": 48},
        {"kind": "feature", "entity": "Box", "field": "Body.mass", "min": )" +
           std::to_string(least_mass) + "}]}";
}

TEST(Samples, the_car_crash_scenario_passes) {
    REQUIRE_RENDERER();
    const Finished finished = run_process(program({"test", to_utf8(source_path("samples/car-crash.scenario.json"))}));
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err << "If the pictures are meant to change: "
                                  << "./dev crumple test samples/car-crash.scenario.json --update-goldens";
}

TEST(Samples, the_tour_of_the_vessels_passes) {
    const Finished finished =
        run_process(program({"test", to_utf8(source_path("samples/vessels/tour.scenario.json"))}));
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
}

TEST(Samples, the_highway_scenario_passes) {
    const Finished finished = run_process(program({"test", to_utf8(source_path("samples/highway.scenario.json"))}));
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
}

TEST(TestSubcommand, exits_with_1_and_names_each_check_that_failed) {
    REQUIRE_RENDERER();
    const TempFolder folder;
    folder.write("red.json", scenario("[1, 0, 0]", 4));
    folder.write("blue.json", scenario("[0, 0, 1]", 6));
    ASSERT_EQ(run_process(program({"test", "red.json", "--update-goldens"}, folder.path())).status, 0);

    const Finished both = run_process(program({"test", "blue.json", "red.json", "--out", "here"}, folder.path()));
    EXPECT_EQ(both.status, 1);
    EXPECT_THAT(both.out, HasSubstr("FAIL  steps[1]   Box: Body.mass is 5; wanted at least 6\nFAILED: 0 of 2"));
    EXPECT_THAT(both.out, HasSubstr("passed: 2 of 2"));
    EXPECT_TRUE(std::filesystem::exists(folder / "here/box.difference.png"));

    const Finished json = run_process(program({"test", "none.json", "--json"}, folder.path()));
    EXPECT_EQ(json.status, 1);
    EXPECT_THAT(json.out, testing::StartsWith(R"({"passed": false, "scenarios": [{"file": "none.json", )"));
}

} // namespace
} // namespace crumple::test
