#include "apps/program.hpp"
#include "assets/image.hpp"
#include "io/base64.hpp"
#include "io/file.hpp"
#include "io/json.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <webp/demux.h>

#include <set>
#include <sstream>

namespace crumple::test {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;

using PulseRow = std::array<double, 5>;

class Crash : public testing::Test {
protected:
    Launch launch(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"crash", "--out", "out"});
        return program(std::move(arguments), folder.path());
    }

    void crash(std::vector<std::string> arguments) {
        finished = run_process(launch(std::move(arguments)));
        if (finished.status != 0) {
            throw std::runtime_error(finished.err);
        }
        report = must(read_json_file(folder / "out/report.json"));
    }

    std::string page() const { return must(read_file(folder / "out/report.html")); }

    double number(std::string_view key) const { return std::stod(report.find(key)->text); }

    double speed_change(std::size_t axis) const { return std::stod(report.find("speed_change")->items[axis].text); }

    void measure(std::vector<std::string> arguments) {
        arguments.insert(arguments.end(), {"--no-pictures", "--no-animation"});
        crash(std::move(arguments));
    }

    std::vector<PulseRow> pulse() const {
        std::istringstream csv(must(read_file(folder / "out/pulse.csv")));
        std::string line;
        std::getline(csv, line);
        EXPECT_EQ(line, "t_s,accel_g,speed_m_s,travel_m,force_n");
        std::vector<PulseRow> rows;
        while (std::getline(csv, line)) {
            std::istringstream cells(line);
            for (double& cell : rows.emplace_back()) {
                (cells >> cell).ignore();
            }
        }
        return rows;
    }

    void expect_between(std::string_view key, double least, double most) const {
        EXPECT_THAT(number(key), testing::AllOf(testing::Ge(least), testing::Le(most))) << key << " in\n"
                                                                                        << finished.out;
    }

    /// Between the 10th and the 90th percentile of NHTSA's and IIHS's tests, which docs/validation.md lists.
    void expect_among_real_cars(const std::vector<std::string>& model) {
        const auto against = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), "--against");
            arguments.insert(arguments.begin(), model.begin(), model.end());
            measure(std::move(arguments));
        };
        against({"wall"});
        expect_between("peak_g", 29, 51.3);
        expect_between("dynamic_crush", 0.487, 0.747);
        expect_between("residual_crush", 0.38, 0.58);
        against({"small-overlap"});
        expect_between("peak_g", 22.2, 38.7);
        EXPECT_THAT(-speed_change(2), testing::AllOf(testing::Ge(11), testing::Le(16.1)));
        EXPECT_THAT(-speed_change(0), testing::AllOf(testing::Ge(4.3), testing::Le(8.9)));
        against({"side-pole"});
        expect_between("residual_crush", 0.297, 0.445);
        against({"side-barrier"});
        expect_between("residual_crush", 0.127, 0.199);
        against({"side-barrier", "--kmh", "62"});
        expect_between("residual_crush", 0.136, 0.296);
        against({"roof"});
        expect_between("roof_strength", 4.5, 5.3);
    }

    std::vector<std::string> names(std::string_view key) const {
        std::vector<std::string> all;
        std::ranges::transform(report.find(key)->items, std::back_inserter(all), &Json::text);
        return all;
    }

    const aiScene& wreck_in_assimp() {
        const aiScene* scene = importer.ReadFile(folder / "out/wreck.glb", aiProcess_ValidateDataStructure);
        if (scene == nullptr) {
            throw std::runtime_error(importer.GetErrorString());
        }
        return *scene;
    }

    TempFolder folder;
    Finished finished;
    Json report;
    Assimp::Importer importer;
};

using CrashRealData = Crash;

std::set<std::string> materials_in_use(const aiScene& scene) {
    std::set<std::string> names;
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        names.emplace(scene.mMaterials[mesh->mMaterialIndex]->GetName().C_Str());
    }
    return names;
}

std::set<std::string> materials_in_use(const Model& model) {
    std::set<std::string> names;
    for (const Mesh& mesh : model.meshes) {
        names.insert(model.materials[mesh.material].name);
    }
    return names;
}

/// Around the meshes of a node and of its descendants, in that node's frame.
Bounds box_of(const aiScene& scene, const aiNode& node, const aiMatrix4x4& place = {}) {
    Bounds box;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        for (const aiVector3D& vertex :
             std::span(scene.mMeshes[index]->mVertices, scene.mMeshes[index]->mNumVertices)) {
            const aiVector3D point = place * vertex;
            box = merged(box, Vec3{point.x, point.y, point.z});
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        box = merged(box, box_of(scene, *child, place * child->mTransformation));
    }
    return box;
}

std::ptrdiff_t count_wheels(const aiScene& scene) {
    const aiNode& root = *scene.mRootNode;
    return std::ranges::count_if(std::span(root.mChildren, root.mNumChildren),
                                 [](const aiNode* node) { return node->mName == aiString("Car.wheel"); });
}

struct Frame {
    int ends_at = 0;        ///< ms
    int nose = 0, tail = 0; ///< The first and the last column with red paint.
};

std::vector<Frame> frames_of(const std::string& webp) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(webp.data()), webp.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    EXPECT_TRUE(WebPAnimDecoderGetInfo(decoder.get(), &info));
    EXPECT_EQ(info.loop_count, 0U);
    std::vector<Frame> frames(info.frame_count, {.nose = static_cast<int>(info.canvas_width)});
    for (Frame& frame : frames) {
        std::uint8_t* pixel = nullptr;
        WebPAnimDecoderGetNext(decoder.get(), &pixel, &frame.ends_at);
        for (std::uint32_t i = 0; i < info.canvas_width * info.canvas_height; ++i, pixel += 4) {
            if (const auto column = static_cast<int>(i % info.canvas_width); pixel[0] > pixel[1] + 80) {
                frame = {frame.ends_at, std::min(frame.nose, column), std::max(frame.tail, column)};
            }
        }
    }
    return frames;
}

TEST_F(Crash, the_film_shows_the_reported_crash_six_times_slower_and_changes_none_of_it) {
    crash({"--no-pictures", "--no-animation"});
    const std::string unfilmed = must(read_file(folder / "out/report.json"));
    crash({});
    EXPECT_EQ(must(read_file(folder / "out/report.json")), unfilmed);

    // The car drives to the left, and its 4.4 m give the scale.
    const std::vector<Frame> frames = frames_of(must(read_file(folder / "out/animation.webp")));
    ASSERT_GT(frames.size(), 24U);
    const double pixel = 4.4 / (frames[0].tail - frames[0].nose);
    for (std::size_t i = 0; i < 4; ++i) {
        const double seconds = (frames[i + 1].ends_at - frames[i].ends_at) / 1000.0;
        EXPECT_NEAR((frames[i].tail - frames[i + 1].tail) * pixel / seconds, number("impact_speed") / 6, 0.5) << i;
    }
    const Frame& deepest = *std::ranges::min_element(frames, {}, &Frame::tail);
    EXPECT_NEAR(4.4 - (deepest.tail - deepest.nose) * pixel, number("dynamic_crush"), 0.2);

    const std::string html = page();
    for (const char* name : {"out/animation.webp", "out/before.png", "out/after.png"}) {
        EXPECT_NE(html.find(";base64," + to_base64(must(read_file(folder / name))) + "'"), std::string::npos) << name;
    }
    EXPECT_NE(html.find(fmt::format(">{:.1f} g<", number("peak_g"))), std::string::npos);
}

TEST_F(Crash, the_animated_gltf_has_the_car_and_the_wall_and_morphs) {
    crash({"--no-pictures"});
    const aiScene* scene = importer.ReadFile(folder / "out/animation.glb", aiProcess_ValidateDataStructure);
    ASSERT_TRUE(scene != nullptr && scene->mNumAnimations == 1) << importer.GetErrorString();
    EXPECT_GT(scene->mAnimations[0]->mNumMorphMeshChannels, 0U);
    EXPECT_NE(scene->mRootNode->FindNode("Car.BumperFront"), nullptr);
    EXPECT_NE(scene->mRootNode->FindNode("Obstacle"), nullptr);
    EXPECT_EQ(scene->mRootNode->FindNode("Floor"), nullptr);
    EXPECT_THAT(must(read_file(folder / "out/telemetry.csv")), testing::StartsWith("t_s,frame,entity,"));
}

TEST_F(Crash, markup_in_the_names_of_a_model_stays_text_in_the_page) {
    crash({"--kmh", "5", "--no-pictures", "--no-animation"});
    Model model = must(load_model(folder / "out/wreck.glb"));
    model.copyright = "<script>alert(1)</script> & Co";
    std::ranges::find(model.nodes, "Car.Hood", &Node::name)->name = "Hood <img src='x' onerror=\"alert(2)\">";
    must(save_glb(model, folder / "<b>car.glb"));
    crash({"<b>car.glb", "--no-pictures", "--no-animation"});

    const std::string html = page();
    EXPECT_THAT(html, testing::AllOf(HasSubstr("<title>&lt;b&gt;car.glb into a wall"),
                                     HasSubstr("&lt;script&gt;alert(1)&lt;/script&gt; &amp; Co"),
                                     HasSubstr("Hood &lt;img src=&#39;x&#39; onerror=&quot;alert(2)&quot;&gt;")));
    for (const char* markup : {"<script", "<img", "<b>", "<link", "href=", "url("}) {
        EXPECT_THAT(html, testing::Not(HasSubstr(markup)));
    }
}

TEST_F(Crash, the_sedan_leaves_two_pictures_a_report_and_a_wreck_with_a_shorter_nose) {
    crash({"--kmh", "56", "--no-animation"});
    EXPECT_FALSE(fs::exists(folder / "out/animation.webp") || fs::exists(folder / "out/animation.glb"));
    EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("out/before.png"), HasSubstr("out/after.png")));
    EXPECT_NEAR(number("impact_speed"), 56 / 3.6, 0.1);
    // By default a hit costs 0.04 of health and dents by 0.06 m for each m/s over 2.
    EXPECT_NEAR(number("body_health"), 1 - 0.04 * (56 / 3.6 - 2), 0.05);
    EXPECT_NEAR(number("deepest_dent"), 0.06 * (56 / 3.6 - 2), 0.08);
    EXPECT_GT(number("vertices_moved"), 1000);
    EXPECT_THAT(names("parts_unlatched"), testing::ElementsAre("BumperFront", "Hood"));
    EXPECT_EQ(std::pair(number("glass_broken"), number("lamps_broken")), std::pair(1.0, 2.0));
    EXPECT_NE(must(assets::load_image(folder / "out/before.png")), must(assets::load_image(folder / "out/after.png")));

    const aiScene& wreck = wreck_in_assimp();
    std::set<std::string> materials = materials_in_use(must(load_model("builtin:car_body")));
    EXPECT_TRUE(materials.erase("Headlamp") && !materials_in_use(wreck).contains("Headlamp"));
    EXPECT_THAT(materials_in_use(wreck), testing::IsSupersetOf(materials));
    EXPECT_EQ(count_wheels(wreck), 4);
    EXPECT_LT(box_of(wreck, *wreck.mRootNode->FindNode("Car")).max.z, 2.155f - 0.25f);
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
    expect_among_real_cars({data_path("models/car-concept-meshopt.glb")});
}

TEST_F(CrashRealData, calibration_puts_the_muscle_car_among_real_cars) {
    REQUIRE_REAL_DATA();
    expect_among_real_cars({data_path("models/muscle-car-draco.glb")});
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

TEST_F(Crash, with_no_graphics_adapter_it_says_so_and_still_writes_the_wreck_and_the_report) {
    Launch blind = launch({});
    blind.environment = {"VK_DRIVER_FILES=" + (folder / "none.json").string()};
    finished = run_process(blind);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("E_NO_ADAPTER"), HasSubstr("--no-pictures")));
    EXPECT_TRUE(fs::exists(folder / "out/wreck.glb"));
    EXPECT_TRUE(fs::exists(folder / "out/report.json"));
    EXPECT_FALSE(fs::exists(folder / "out/before.png"));
}

TEST_F(CrashRealData, the_concept_car_is_dented_in_front_and_keeps_its_materials) {
    REQUIRE_REAL_DATA();
    const fs::path path = data_path("models/car-concept-quantized.glb");
    const Model model = must(load_model(path));
    crash({path, "--kmh", "56", "--no-pictures"});
    EXPECT_EQ(finished.err, "");
    EXPECT_NEAR(number("impact_speed"), 56 / 3.6, 0.1);
    EXPECT_THAT(names("parts_unlatched"), testing::ElementsAre("BodyHood", "BumperFront"));

    const aiScene& wreck = wreck_in_assimp();
    std::set<std::string> materials = materials_in_use(model);
    materials.erase("Headlight");
    EXPECT_THAT(materials_in_use(wreck), testing::IsSupersetOf(materials));
    EXPECT_EQ(count_wheels(wreck), 4);
    // As modelled, it reaches from -1.94 m to 2.42 m.
    const Bounds body = box_of(wreck, *wreck.mRootNode->FindNode("Car"));
    EXPECT_NEAR(body.min.z, -1.94f, 0.01f);
    EXPECT_LT(body.max.z, 2.42f - 0.25f);
}

TEST_F(CrashRealData, the_concept_car_loses_its_hood_at_110_kmh) {
    REQUIRE_REAL_DATA();
    crash({data_path("models/car-concept-meshopt.glb"), "--kmh", "110", "--deform", "dents", "--no-pictures"});
    EXPECT_THAT(names("parts_detached"), Contains("BodyHood"));
}

} // namespace
} // namespace crumple::test
