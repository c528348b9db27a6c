#include "apps/program.hpp"
#include "io/file.hpp"
#include "io/json.hpp"

namespace crumple::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class ManeuverSubcommand : public testing::Test {
protected:
    Finished maneuver(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "maneuver");
        return run_process(program(std::move(arguments), folder.path()));
    }

    float metric(std::string_view key, std::vector<std::string> arguments) const {
        arguments.emplace_back("--json");
        const Finished finished = maneuver(std::move(arguments));
        EXPECT_EQ(finished.status, 0) << finished.err;
        return std::stof(must(parse_json(finished.out)).find("metrics")->find(key)->text);
    }

    float sample_metric(std::string_view key, const std::string& name, const std::string& car,
                        const std::string& entity) const {
        return metric(
            key, {name, "--scene", to_utf8(source_path("samples/cars/" + car + ".scene.json")), "--entity", entity});
    }

    TempFolder folder;
};

TEST_F(ManeuverSubcommand, prints_metrics_and_writes_a_table_and_a_plot) {
    const Finished finished = maneuver({"braking", "--kmh", "72", "--surface", "wet", "--out", "new/folder"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, StartsWith("Braking: sedan (1200 kg on wet, 72 km/h)\n  Stopping distance"));
    EXPECT_THAT(must(read_file(folder / "new/folder/braking.csv")),
                testing::AllOf(StartsWith("t_s,distance_m,forward_m,right_m,heading_deg,speed_kmh,"),
                               HasSubstr("engine_rpm\n0,0,0,0,0,72,")));
    EXPECT_THAT(must(read_file(folder / "new/folder/braking.svg")), HasSubstr("<title>Braking: sedan</title>"));
}

TEST_F(ManeuverSubcommand, a_car_is_the_same_from_a_scene_a_file_or_the_command_line) {
    const std::string patch = R"({"mass": 1400, "brake_torque": 2000})";
    folder.write("patch.json", patch);
    folder.write("scene.json", R"({"format": "crumple.scene", "version": 1, "entities": {"Car": {"components":
        {"Vehicle": {"preset": "sport", "overrides": )" +
                                   patch + "}}}}}");
    const auto distance = [&](const std::vector<std::string>& car) {
        std::vector<std::string> arguments{"braking"};
        arguments.insert(arguments.end(), car.begin(), car.end());
        return metric("stopping_distance_m", arguments);
    };
    const float typed = distance({"--preset", "sport", "--overrides", patch});
    EXPECT_GT(typed, 2 * distance({"--preset", "sport"}));
    EXPECT_EQ(distance({"--preset", "sport", "--overrides", "patch.json"}), typed);
    EXPECT_EQ(distance({"--scene", "scene.json"}), typed);
}

TEST_F(ManeuverSubcommand, a_truck_brings_its_trailer) {
    EXPECT_THAT(maneuver({"braking", "--scene", to_utf8(source_path("samples/semi-trailer.scene.json"))}).out,
                HasSubstr("7500 kg towing 18000 kg"));
}

TEST_F(ManeuverSubcommand, bad_input_names_its_cause_and_writes_nothing) {
    struct Case {
        std::vector<std::string> arguments;
        int status;
        std::string message;
    };
    const std::vector<Case> cases{
        {{"slalom"}, 2, "no manoeuvre named 'slalom'"},
        {{"braking", "--preset", "sprot"}, 2, "sport"},
        {{"braking", "--radius", "30"}, 2, "--radius: does not apply to braking"},
        {{"braking", "--kmh", "-5"}, 2, "--kmh"},
        {{"braking", "--overrides", R"({"mass": -1})"}, 1, "mass"},
        {{"braking", "--overrides", "none.json"}, 1, "none.json"},
        {{"braking", "--scene", to_utf8(source_path("samples/cars/acura-tsx.scene.json"))}, 1, "Generic or Measured"},
        {{"all", "--preset", "semi_trailer"}, 1, "driven axle"}};
    for (const auto& [arguments, status, message] : cases) {
        const Finished finished = maneuver(arguments);
        EXPECT_EQ(finished.status, status) << message;
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

// docs/validation.md has the sources of these figures.
using RealCars = ManeuverSubcommand;

TEST_F(RealCars, measured_compliances_give_the_measured_understeer) {
    constexpr std::string_view key = "understeer_gradient_deg_g";
    EXPECT_NEAR(sample_metric(key, "constant-radius", "acura-tsx", "Measured"), 3.6f, 0.36f);
    EXPECT_NEAR(sample_metric(key, "constant-radius", "honda-civic-si", "Measured"), 5.5f, 0.55f);
}

TEST_F(RealCars, typical_linkages_give_the_acura_an_understeer_of_the_right_size) {
    EXPECT_THAT(sample_metric("understeer_gradient_deg_g", "constant-radius", "acura-tsx", "Generic"),
                testing::AllOf(testing::Gt(2.5f), testing::Lt(5)));
}

TEST_F(RealCars, the_bmw_rolls_as_on_the_road) {
    EXPECT_NEAR(0.6f * sample_metric("roll_gradient_deg_g", "constant-radius", "bmw-330i", "Car"), 2, 0.1f);
}

// Statics gives the first figure for the sprung mass alone, and the second if all the mass rolled.
TEST_F(RealCars, the_commonroad_cars_roll_as_statics_says) {
    for (const auto& [car, least, most] :
         {std::tuple("ford-escort", 8.74f, 9.17f), {"bmw-320i", 8.89f, 9.42f}, {"vw-vanagon", 6.46f, 6.71f}}) {
        EXPECT_THAT(sample_metric("roll_gradient_deg_g", "constant-radius", car, "Car"),
                    testing::AllOf(testing::Gt(least), testing::Lt(most)));
    }
}

TEST_F(RealCars, the_accord_coasts_against_the_published_resistance) {
    constexpr float speed = 100 / 3.6f;
    constexpr float published = 194.6f - 6.012f * speed + 0.5829f * speed * speed;
    constexpr std::string_view key = "resistance_at_100_kmh_n";
    EXPECT_NEAR(sample_metric(key, "coast-down", "honda-accord", "Generic"), published, 0.1f * published);
    EXPECT_NEAR(sample_metric(key, "coast-down", "honda-accord", "Fitted"), published, 0.02f * published);
}

TEST(Samples, the_semi_trailer_scenario_passes) {
    const Finished finished =
        run_process(program({"test", to_utf8(source_path("samples/semi-trailer.scenario.json"))}));
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
}

} // namespace
} // namespace crumple::test
