#include "apps/crash.hpp"

#include <crumple/model.hpp>

#include <fmt/format.h>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

TEST_F(Crash, markup_in_the_names_of_a_model_stays_text_in_the_page) {
    crash({"--kmh", "5", "--no-pictures", "--no-animation"});
    Model model = must(load_model(folder / "out/wreck.glb"));
    model.copyright = "<script>alert(1)</script> & Co";
    std::ranges::find(model.nodes, "Car.Hood", &Node::name)->name = "Hood <img src='x' onerror=\"alert(2)\">";
#ifdef _WIN32
    const std::pair name{"&car.glb", "&amp;car.glb"}; // It allows no angle brackets.
#else
    const std::pair name{"<b>car.glb", "&lt;b&gt;car.glb"};
#endif
    must(save_glb(model, folder / name.first));
    crash({name.first, "--no-pictures", "--no-animation"});

    const std::string html = page();
    EXPECT_THAT(html, testing::AllOf(HasSubstr(fmt::format("<title>{} into a wall", name.second)),
                                     HasSubstr("&lt;script&gt;alert(1)&lt;/script&gt; &amp; Co"),
                                     HasSubstr("Hood &lt;img src=&#39;x&#39; onerror=&quot;alert(2)&quot;&gt;")));
    for (const char* markup : {"<script", "<img", "<b>", "<link", "href=", "url("}) {
        EXPECT_THAT(html, testing::Not(HasSubstr(markup)));
    }
}

// The structure was fitted to the figures in this and the next tests, so they are calibrations.
TEST_F(Crash, calibration_matches_nhtsa_test_10146) {
    measure({"--mass", "1719", "--kmh", "57.09"});
    EXPECT_NEAR(number("dynamic_crush"), 0.741, 0.05 * 0.741);
    EXPECT_NEAR(number("time_to_zero_speed"), 0.0735, 0.03 * 0.0735);
    EXPECT_NEAR(number("peak_g"), 41.7, 0.18 * 41.7);
    EXPECT_NEAR(number("restitution"), 0.17, 0.13 * 0.17);
    EXPECT_NEAR(number("residual_crush"), 0.52, 0.05 * 0.52);

    const std::vector<PulseRow> rows = pulse();
    for (double travel = 0.1; const double kilonewtons : {33, 291, 265, 585, 671, 312}) {
        const auto after = std::ranges::find_if(rows, [&](const PulseRow& row) { return row[3] >= travel; });
        ASSERT_TRUE(after != rows.begin() && after != rows.end());
        const PulseRow& before = *(after - 1);
        const double force = std::lerp(before[4], (*after)[4], (travel - before[3]) / ((*after)[3] - before[3]));
        EXPECT_NEAR(force / 1000, kilonewtons, 0.4 * kilonewtons) << travel;
        travel += 0.1;
    }
}

TEST_F(Crash, calibration_gives_light_and_heavy_cars_the_same_peak_and_rebound) {
    for (const char* mass : {"1100", "2600"}) {
        measure({"--mass", mass});
        EXPECT_NEAR(number("peak_g"), 39.5, 0.15 * 39.5) << mass;
        expect_between("restitution", 0.08, 0.18);
    }
}

TEST_F(Crash, calibration_puts_the_sedan_among_real_cars) { expect_among_real_cars({}); }

TEST_F(CrashRealData, calibration_puts_the_concept_car_among_real_cars) {
    REQUIRE_REAL_DATA();
    expect_among_real_cars({to_utf8(data_path("models/car-concept-meshopt.glb"))});
}

TEST_F(CrashRealData, calibration_puts_the_muscle_car_among_real_cars) {
    REQUIRE_REAL_DATA();
    expect_among_real_cars({to_utf8(data_path("models/muscle-car-draco.glb"))});
}

TEST_F(Crash, a_barrier_from_behind_shares_its_momentum_with_the_car) {
    measure({"--against", "rear", "--mass", "1367.6"});
    EXPECT_NEAR(number("impact_speed"), 80 / 3.6, 0.1);
    // Half of its speed, and up to a quarter more by the rebound.
    EXPECT_THAT(speed_change(2) / number("impact_speed"), testing::AllOf(testing::Gt(0.5), testing::Lt(0.625)));
    EXPECT_THAT(names("parts_detached"), testing::Not(Contains("BumperFront")));
}

TEST_F(Crash, a_car_thrown_off_the_dolly_rolls_over_and_dents) {
    measure({"--against", "rollover"});
    EXPECT_NEAR(number("impact_speed"), 48 / 3.6, 0.1);
    EXPECT_GT(number("turns"), 0.45);
    EXPECT_GT(number("residual_crush"), 0.03);
}

TEST_F(Crash, the_pulse_and_the_force_add_up_to_the_change_of_speed) {
    crash({"--mass", "2000", "--no-pictures"});
    PulseRow row{};
    double by_deceleration = 0;
    double by_force = 0;
    for (const PulseRow& next : pulse()) {
        if (row[0] < 0.15) {
            by_deceleration += next[1] * standard_gravity * (next[0] - row[0]);
            by_force += next[4] / 2000 * (next[0] - row[0]);
            row = next;
        }
    }
    const double change = number("impact_speed") - row[2];
    EXPECT_GT(change, 56 / 3.6);
    EXPECT_NEAR(speed_change(2), -change, 0.05);
    EXPECT_NEAR(by_deceleration, change, 0.02 * change);
    EXPECT_NEAR(by_force, change, 0.05 * change);
}

TEST_F(Crash, a_touch_at_walking_pace_does_no_damage) {
    crash({"--kmh", "5", "--no-pictures", "--json"});
    EXPECT_EQ(finished.out, must(read_file(folder / "out/report.json")));
    EXPECT_EQ(number("body_health"), 1);
    EXPECT_EQ(number("vertices_moved"), 0);
    EXPECT_THAT(names("parts_detached"), testing::IsEmpty());
    EXPECT_FALSE(fs::exists(folder / "out/after.png"));
}

TEST_F(Crash, every_obstacle_is_hit_at_the_speed_asked_for_with_any_deformation) {
    for (const char* against : {"wall", "offset", "pole", "car"}) {
        for (const char* deform : {"dents", "lattice", "structure"}) {
            SCOPED_TRACE(testing::Message() << against << ", " << deform);
            crash({"--kmh", "72", "--mass", "1500", "--against", against, "--deform", deform, "--no-pictures"});
            EXPECT_THAT(page(), testing::AllOf(HasSubstr(">Deceleration (g)<"), HasSubstr(">Speed (km/h)<"),
                                               HasSubstr(">Force (kN)<")));
            EXPECT_EQ(fs::exists(folder / "out/pulse.csv"), std::string_view(deform) == "structure");
            fs::remove(folder / "out/pulse.csv");
            EXPECT_NEAR(number("impact_speed"), 20, 0.15);
            EXPECT_NEAR(number("mass"), 1500, 0.1);
            EXPECT_LT(number("body_health"), 0.8);
            EXPECT_GT(number("greatest_movement"), 0.1);
        }
    }
}

// By symmetry, twins that close at one speed each meet a wall at half of it.
TEST_F(Crash, a_twin_stops_the_cabin_as_a_wall_does_at_half_the_speed) {
    crash({"--kmh", "45", "--no-pictures"});
    const double time = number("time_to_zero_speed");
    const double restitution = number("restitution");
    crash({"--kmh", "90", "--against", "car", "--no-pictures"});
    EXPECT_NEAR(number("time_to_zero_speed"), time, 0.15 * time);
    EXPECT_NEAR(number("restitution"), restitution, 0.1);
}

TEST_F(Crash, threads_and_vector_width_change_no_byte_of_the_results) {
    const auto results = [&](const std::string& threads, const std::string& simd) {
        crash({"--against", "car", "--no-pictures", "--threads", threads, "--simd", simd});
        return page() + must(read_file(folder / "out/report.json")) + must(read_file(folder / "out/wreck.glb")) +
               must(read_file(folder / "out/animation.glb"));
    };
    EXPECT_TRUE(results("1", "best") == results("8", "scalar"));
}

TEST_F(Crash, a_wrong_call_names_its_flag_and_writes_nothing) {
    const std::vector<std::array<std::string, 3>> calls{{"--kmh", "0", "from 1 to 400"},
                                                        {"--kmh", "nan", "--kmh"},
                                                        {"--kmh", "fast", "--kmh"},
                                                        {"--kmh", "5,6", "'5,6' has a comma"},
                                                        {"--mass", "1450,5", "has a comma"},
                                                        {"--mass", "-5", "--mass"},
                                                        {"--against", "wal", "did you mean 'wall'?"},
                                                        {"--deform", "latice", "did you mean 'lattice'?"}};
    for (const auto& [flag, value, cause] : calls) {
        finished = run_process(launch({flag, value}));
        EXPECT_EQ(finished.status, 2) << flag << ' ' << value;
        EXPECT_THAT(finished.err, HasSubstr(cause));
    }
    for (const auto& [flag, value] : {std::pair{"--deform", "dents"}, {"--kmh", "56"}}) {
        finished = run_process(launch({"--against", "roof", flag, value}));
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, testing::AllOf(HasSubstr(flag), HasSubstr("roof test")));
    }
    EXPECT_FALSE(fs::exists(folder / "out"));
}

TEST_F(Crash, a_model_that_is_missing_truncated_or_no_car_is_named_and_earlier_results_stay) {
    must(save_glb(must(load_model("builtin:cube")), folder / "cube.glb"));
    folder.write("cut.glb", must(read_file(folder / "cube.glb")).substr(0, 500));
    folder.write("out/report.json", "earlier");
    for (const auto& [name, code] :
         {std::pair{"none.glb", "E_FILE"}, {"cut.glb", "E_MODEL"}, {"cube.glb", "E_MODEL"}}) {
        finished = run_process(launch({name}));
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, testing::AllOf(HasSubstr(name), HasSubstr(code)));
    }
    EXPECT_EQ(must(read_file(folder / "out/report.json")), "earlier");
}

TEST_F(CrashRealData, the_concept_car_loses_its_hood_at_110_kmh) {
    REQUIRE_REAL_DATA();
    crash({to_utf8(data_path("models/car-concept-meshopt.glb")), "--kmh", "110", "--deform", "dents", "--no-pictures"});
    EXPECT_THAT(names("parts_detached"), Contains("BodyHood"));
}

TEST_F(Crash, takes_and_reports_paths_with_accents) {
    measure({"--kmh", "5"});
    fs::rename(folder / "out/wreck.glb", folder / "coupé 車.glb");
    finished = run_process(
        program({"crash", "coupé 車.glb", "--no-pictures", "--no-animation", "--out", "résultat"}, folder.path()));
    EXPECT_THAT(finished.out, HasSubstr("résultat/report.html\n")) << finished.err;
    EXPECT_THAT(must(read_file(folder / "résultat/report.html")), HasSubstr("<title>coupé 車.glb"));
}

#if !CRUMPLE_BUILD_RENDERER
TEST_F(Crash, without_a_renderer_it_says_so_and_writes_the_rest) {
    crash({"--kmh", "5"});
    EXPECT_THAT(finished.err, HasSubstr("no pictures: this build has no renderer"));
    EXPECT_TRUE(fs::exists(folder / "out/wreck.glb") && fs::exists(folder / "out/animation.glb"));
    EXPECT_FALSE(fs::exists(folder / "out/after.png"));
}
#endif

} // namespace
} // namespace crumple::test
