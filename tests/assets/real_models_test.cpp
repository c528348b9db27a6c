#include "assets/model_check.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

struct Known {
    std::string_view file;
    std::uint64_t vertices, triangles;
    Vec3 min, max;
    float rounding = 1e-4f; ///< One unit of the last digit given.
};

void expect_as_known(const Known& known) {
    SCOPED_TRACE(known.file);
    const Model model = must(load_model(data_path(known.file)));
    const ModelInfo info = model_info(model);
    EXPECT_EQ(info.vertices, known.vertices);
    EXPECT_EQ(info.triangles, known.triangles);
    EXPECT_TRUE(near(info.min, known.min, known.rounding));
    EXPECT_TRUE(near(info.max, known.max, known.rounding));
    EXPECT_TRUE(assets::check_model(model));
}

// The figures that come with the data, which another decoder measured.
TEST(ModelsRealData, counts_and_bounds_are_as_recorded) {
    REQUIRE_REAL_DATA();
    for (const Known& known : std::vector<Known>{
             {"models/car-concept-quantized.glb",
              99635,
              148000,
              {-1.2714f, -0.0002f, -1.9403f},
              {1.2709f, 1.1486f, 2.4172f}},
             {"models/car-concept-meshopt.glb",
              99635,
              148000,
              {-1.2714f, -0.0002f, -1.9403f},
              {1.2709f, 1.1486f, 2.4172f}},
             {"models/kenney-racing/vehicle-truck-red.glb", 1664, 946, {-0.75f, 0, -1.4f}, {0.75f, 1.3f, 1.4f}},
             {"models/muscle-car-draco.glb", 6995, 5822, {-1.0901f, -0.3540f, -2.1609f}, {1.0934f, 0.8308f, 2.5547f}},
             {"models/truck-town-vehicles.glb", 1124, 884, {-0.6555f, -0.4373f, -2.0059f}, {0.6538f, 1.4240f, 2.1934f}},
             {"models/kenney-boat-draco.gltf", 284, 126, {0.8637f, 0, -10.7150f}, {1.7565f, 0.3498f, -8.9424f}},
             {"models/desert-track-draco.glb",
              298474,
              120720,
              {-366.70f, -221.75f, -473.66f},
              {287.81f, 121.75f, 322.75f},
              0.01f},
         }) {
        expect_as_known(known);
    }
}

// These follow from the shapes that the files describe.
TEST(ModelsRealData, edge_cases_have_their_shapes) {
    REQUIRE_REAL_DATA();
    expect_as_known({"gltf-edge/BoxInterleaved.glb", 24, 12, splat(-0.5f), splat(0.5f)});
    expect_as_known({"gltf-edge/Box With Spaces/Box With Spaces.gltf", 24, 12, splat(-1), splat(1)});
    expect_as_known(
        {"gltf-edge/AnimatedMorphCube-Quantized/AnimatedMorphCube.gltf", 24, 12, splat(-1), splat(1), 1e-3f});
    expect_as_known({"gltf-edge/TriangleWithoutIndices.gltf", 3, 1, {}, {1, 1, 0}});
    expect_as_known({"gltf-edge/SimpleSparseAccessor.gltf", 14, 12, {}, {6, 4, 0}});
    EXPECT_TRUE(must(load_model(data_path("gltf-edge/RiggedSimple.glb"))).meshes.at(0).skinned);
    const Model modes = must(load_model(data_path("gltf-edge/MeshPrimitiveModes.gltf")));
    EXPECT_EQ(model_info(modes).triangles, 6U + 4U + 6U); // A hexagon as a list, as a strip and as a fan.
    EXPECT_EQ(modes.warnings.size(), 4U);
}

TEST(ModelsRealData, every_model_loads_with_all_its_textures) {
    REQUIRE_IMAGES();
    REQUIRE_REAL_DATA();
    int models = 0;
    for (const char* folder : {"models", "gltf-edge"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(data_path(folder))) {
            if (entry.path().extension() == ".glb" || entry.path().extension() == ".gltf") {
                EXPECT_THAT(must(load_model(entry)).warnings, testing::Each(testing::HasSubstr("points and lines")));
                ++models;
            }
        }
    }
    EXPECT_GE(models, 16);
    const Model truck = must(load_model(data_path("models/kenney-racing/vehicle-truck-red.glb")));
    EXPECT_TRUE(truck.materials.at(0).base_color_texture.image);
}

} // namespace
} // namespace crumple::test
