// The pictures and models of a crash, as other programs read them.
#include "apps/crash.hpp"
#include "assets/image.hpp"
#include "io/base64.hpp"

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
using testing::HasSubstr;

const aiScene& wreck_in_assimp(Assimp::Importer& importer, const TempFolder& folder) {
    const aiScene* scene = importer.ReadFile(folder / "out/wreck.glb", aiProcess_ValidateDataStructure);
    if (scene == nullptr) {
        throw std::runtime_error(importer.GetErrorString());
    }
    return *scene;
}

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
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(folder / "out/animation.glb", aiProcess_ValidateDataStructure);
    ASSERT_TRUE(scene != nullptr && scene->mNumAnimations == 1) << importer.GetErrorString();
    EXPECT_GT(scene->mAnimations[0]->mNumMorphMeshChannels, 0U);
    EXPECT_NE(scene->mRootNode->FindNode("Car.BumperFront"), nullptr);
    EXPECT_NE(scene->mRootNode->FindNode("Obstacle"), nullptr);
    EXPECT_EQ(scene->mRootNode->FindNode("Floor"), nullptr);
    EXPECT_THAT(must(read_file(folder / "out/telemetry.csv")), testing::StartsWith("t_s,frame,entity,"));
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

    Assimp::Importer importer;
    const aiScene& wreck = wreck_in_assimp(importer, folder);
    std::set<std::string> materials = materials_in_use(must(load_model("builtin:car_body")));
    EXPECT_TRUE(materials.erase("Headlamp") && !materials_in_use(wreck).contains("Headlamp"));
    EXPECT_THAT(materials_in_use(wreck), testing::IsSupersetOf(materials));
    EXPECT_EQ(count_wheels(wreck), 4);
    EXPECT_LT(box_of(wreck, *wreck.mRootNode->FindNode("Car")).max.z, 2.155f - 0.25f);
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

    Assimp::Importer importer;
    const aiScene& wreck = wreck_in_assimp(importer, folder);
    std::set<std::string> materials = materials_in_use(model);
    materials.erase("Headlight");
    EXPECT_THAT(materials_in_use(wreck), testing::IsSupersetOf(materials));
    EXPECT_EQ(count_wheels(wreck), 4);
    // As modelled, it reaches from -1.94 m to 2.42 m.
    const Bounds body = box_of(wreck, *wreck.mRootNode->FindNode("Car"));
    EXPECT_NEAR(body.min.z, -1.94f, 0.01f);
    EXPECT_LT(body.max.z, 2.42f - 0.25f);
}

} // namespace
} // namespace crumple::test
