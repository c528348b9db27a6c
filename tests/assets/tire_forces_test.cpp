#include "assets/tire_file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <fstream>
#include <sstream>

namespace crumple::test {
namespace {

/// Expected values follow from the meaning of the sample's coefficients.
TireForces touring(const TireConditions& conditions) {
    static const MagicFormula tire = must(assets::read_tire_file(source_path("samples/tires/touring.tir")));
    return tire_forces(tire, conditions);
}

constexpr float load = 4000;
constexpr float cornering_stiffness = 20 * load * 0.8f; // sin(2 atan ½) = 0.8

TEST(TireForces, small_slips_follow_the_stiffnesses_and_the_trail) {
    constexpr float small = 1e-4f;
    EXPECT_NEAR(touring({.fz = load, .kappa = small}).fx / small, 22 * load, 1);
    const TireForces steered = touring({.fz = load, .alpha = small});
    EXPECT_NEAR(steered.fy / small, -cornering_stiffness, 1);
    EXPECT_NEAR(-steered.mz / steered.fy, 0.032f, 1e-6f);
    EXPECT_NEAR(touring({.fz = load, .gamma = small}).fy / small, -0.9f * load, 1);
}

TEST(TireForces, peaks_are_friction_times_load_and_friction_falls_with_load) {
    for (const auto& [fz, mu_x, mu_y] : {std::array{load, 1.1f, 1.0f}, std::array{2 * load, 1.0f, 0.88f}}) {
        float peak_x = 0;
        float peak_y = 0;
        for (int step = 0; step < 500; ++step) {
            const float slip = 0.001f * static_cast<float>(step);
            peak_x = std::max(peak_x, touring({.fz = fz, .kappa = slip}).fx);
            peak_y = std::max(peak_y, touring({.fz = fz, .alpha = -slip}).fy);
        }
        EXPECT_NEAR(peak_x / fz, mu_x, 1e-4f);
        EXPECT_NEAR(peak_y / fz, mu_y, 1e-4f);
    }
}

TEST(TireForces, combined_slip_opposes_sliding_and_stays_near_the_friction_circle) {
    for (const float kappa : {-1.0f, -0.3f, -0.1f, -0.02f, 0.05f, 0.15f, 3.0f}) {
        for (const float alpha : {-1.5708f, -0.4f, -0.1f, 0.03f, 0.15f, 1.0f}) {
            const TireForces f = touring({load, kappa, alpha});
            EXPECT_GT(f.fx * kappa, 0) << kappa << ' ' << alpha;
            EXPECT_LT(f.fy * alpha, 0) << kappa << ' ' << alpha;
            EXPECT_LT(std::hypot(f.fx / 1.1f, f.fy), 1.1f * load) << kappa << ' ' << alpha;
        }
    }
}

TEST(TireForces, going_backward_turns_the_trail_round_and_keeps_the_force) {
    const TireForces forward = touring({.fz = load, .alpha = 0.03f, .vx = 5});
    const TireForces backward = touring({.fz = load, .alpha = 0.03f, .vx = -5});
    EXPECT_EQ(backward.fy, forward.fy);
    EXPECT_EQ(backward.mz, -forward.mz);
}

TEST(TireForces, pressure_changes_the_slip_stiffness) {
    const float soft = touring({.fz = load, .kappa = 1e-4f, .pressure = 115'000}).fx;
    EXPECT_NEAR(soft / touring({.fz = load, .kappa = 1e-4f}).fx, 1 + 0.3f / 2, 1e-4f);
}

/// Columns: fz, kappa, alpha, gamma, vx, perhaps pressure, then Fx, Fy and Mz.
void expect_to_match_reference(const std::string& name) {
    std::ifstream table(data_path("tyres/reference/" + name + ".csv"));
    std::string line;
    std::getline(table, line);
    int rows = 0;
    for (; std::getline(table, line); ++rows) {
        std::vector<float> row;
        std::istringstream cells(line);
        for (std::string cell; std::getline(cells, cell, ',');) {
            row.push_back(std::stof(cell));
        }
        const TireConditions conditions{row[0], row[1], row[2],
                                        row[3], row[4], row.size() == 9 ? std::optional(row[5]) : std::nullopt};
        const TireForces forces = must(evaluate_tire(data_path("tyres/" + name + ".tir"), conditions));
        const auto expected = std::span(row).last<3>();
        EXPECT_NEAR(forces.fx, expected[0], 0.05f) << line;
        EXPECT_NEAR(forces.fy, expected[1], 0.05f) << line;
        EXPECT_NEAR(forces.mz, expected[2], 0.05f) << line;
    }
    EXPECT_EQ(rows, 26);
}

TEST(TireRealData, forces_match_mfeval) {
    REQUIRE_REAL_DATA();
    expect_to_match_reference("MagicFormula61_Parameters");
    expect_to_match_reference("Sedan_Pac02Tire");
}

TEST(TireRealData, every_file_loads_and_grips_like_a_tyre) {
    REQUIRE_REAL_DATA();
    for (const auto& [name, radius, nominal_load, pressure, side] :
         std::vector<std::tuple<std::string, float, float, float, float>>{
             {"Sedan_Pac02Tire", 0.344f, 4850 * 0.81f, 0, 1},
             {"CityBus_Pac02Tire", 0.548f, 35'000, 800'000, 1},
             {"mf_185_80R14", 0.376f, 3800, 0, 1},
             {"MagicFormula61_Parameters", 0.3943f, 6752, 260'000, -1},
             {"MagicFormula62_Parameters", 0.3943f, 6752, 260'000, -1}}) {
        SCOPED_TRACE(name);
        const MagicFormula tire = must(assets::read_tire_file(data_path("tyres/" + name + ".tir")));
        EXPECT_EQ(std::tie(tire.unloaded_radius, tire.nominal_load, tire.nominal_pressure, tire.side),
                  std::tie(radius, nominal_load, pressure, side));
        EXPECT_NEAR(tire_forces(tire, {nominal_load, -0.15f}).fx / nominal_load, -0.95f, 0.3f);
        EXPECT_NEAR(tire_forces(tire, {nominal_load, 0, 0.2f}).fy / nominal_load, -0.95f, 0.3f);
        EXPECT_GT(tire_forces(tire, {nominal_load, 0, 0.04f}).mz, 0);
    }
}

} // namespace
} // namespace crumple::test
