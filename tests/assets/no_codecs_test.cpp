// A build that lacks a codec says so when a file needs it.
#include "assets/gltf_file.hpp"
#include "assets/image.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

TEST(NoCodecs, a_texture_is_left_out_with_the_reason) {
    GltfFile file;
    file.set("/images", R"([{"bufferView": )" + file.view("\x89PNG\r\n\x1a\n....") + "}]")
        .set("/textures", R"([{"source": 0}])")
        .set("/materials", R"([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])")
        .set(primitive + "/material", "0");
    const char* const reason = "this build has no PNG codec";
    EXPECT_THAT(must(file.load()).warnings, testing::Contains(testing::HasSubstr(reason)));
}

TEST(NoCodecs, writing_a_png_is_refused_with_the_reason) {
    EXPECT_TRUE(refused(assets::encode_png({1, 1, {10, 20, 30, 40}}), ErrorCode::unsupported, "CRUMPLE_WITH_IMAGES"));
}

TEST(NoCodecs, a_draco_mesh_is_refused_with_the_reason) {
    GltfFile file;
    file.set(primitive + "/extensions/KHR_draco_mesh_compression",
             R"({"bufferView": 0, "attributes": {"POSITION": 0}})");
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "has no Draco decoder"));
}

TEST(NoCodecs, a_meshopt_view_is_refused_with_the_reason) {
    GltfFile file;
    file.set("/bufferViews/0/extensions/EXT_meshopt_compression",
             R"({"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"})");
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "has no meshoptimizer"));
}

} // namespace
} // namespace crumple::test
