#include "assets/gltf_file.hpp"
#include "assets/image.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Image two_pixels{2, 1, {255, 0, 0, 255, 0, 255, 0, 128}};

std::string text_linking_to(const std::string& uri) { return GltfFile().set("/buffers/0/uri", '"' + uri + '"').text(); }

GltfFile textured_by(const std::string& uri) {
    return GltfFile()
        .set(primitive + "/material", "0")
        .set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0")
        .set("/textures/0/source", "0")
        .set("/images/0/uri", '"' + uri + '"');
}

TEST(LoadModel, a_builtin_name_needs_no_file) {
    EXPECT_FALSE(must(load_model("builtin:car_body")).meshes.empty());
    EXPECT_TRUE(refused(load_model("builtin:car_bdy"), ErrorCode::unknown_name, "car_body"));
}

TEST(GltfLinks, a_buffer_may_be_a_data_uri) {
    const std::string base64 = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    const Model model = must(load_bytes(text_linking_to("data:application/octet-stream;base64," + base64)));
    EXPECT_EQ(model.meshes.at(0).positions, triangle);
    EXPECT_TRUE(refused(load_bytes(text_linking_to("data:;base64,*")), ErrorCode::model, "not valid base64"));
}

TEST(GltfLinks, names_are_found_however_exporters_spell_them) {
    const TempFolder folder;
    folder.write("voitures é/Mesh Data/車.bin", GltfFile().binary());
    folder.write("voitures é/50%25.bin", GltfFile().binary());
    for (const char* uri : {"Mesh%20Data/%E8%BB%8A.bin", "Mesh Data/車.bin", R"(.\\mesh data\\車.BIN)", "50%25.bin"}) {
        const auto path = folder.write("voitures é/CAR.GLTF", text_linking_to(uri));
        EXPECT_EQ(must(load_model(path)).meshes.at(0).positions, triangle) << uri;
    }
}

TEST(GltfLinks, a_byte_order_mark_is_skipped) {
    const TempFolder folder;
    folder.write("a.bin", GltfFile().binary());
    EXPECT_EQ(must(load_model(folder.write("a.gltf", "\xef\xbb\xbf" + text_linking_to("a.bin")))).meshes.size(), 1U);
}

TEST(GltfLinks, a_missing_or_short_buffer_is_refused) {
    const TempFolder folder;
    const auto path = folder.write("car.gltf", text_linking_to("car.bin"));
    EXPECT_TRUE(refused(load_model(path), ErrorCode::file, "car.gltf': buffers[0].uri: there is no file 'car.bin'"));
    folder.write("car.bin", "short");
    EXPECT_TRUE(refused(load_model(path), ErrorCode::model, "buffers[0]: is truncated: it has 5 of its 36 bytes"));
    EXPECT_TRUE(refused(load_bytes(GltfFile().text()), ErrorCode::model, "buffers[0]: has no data"));
}

TEST(GltfLinks, links_stay_inside_the_allowed_folder) {
    const TempFolder folder;
    const auto outside = folder.write("cars-shared/a.bin", GltfFile().binary());
    const auto model_linking_to = [&](const std::string& uri) {
        return folder.write("cars/car.gltf", text_linking_to(uri));
    };
    for (const std::string& uri : std::vector<std::string>{to_utf8(outside), "file:///a.bin", R"(C:\\a.bin)"}) {
        EXPECT_TRUE(
            refused(load_model(model_linking_to(uri), folder.path()), ErrorCode::file, "absolute path or a URL"));
    }
    REQUIRE_LINKS();
    std::filesystem::create_symlink(outside, folder / "cars/alias.bin");
    for (const char* uri :
         {"../cars-shared/a.bin", "%2e%2e%2fcars-shared/a.bin", "x/../../cars-shared/a.bin", "alias.bin"}) {
        EXPECT_TRUE(refused(load_model(model_linking_to(uri)), ErrorCode::file, "leads outside")) << uri;
        EXPECT_TRUE(load_model(model_linking_to(uri), folder.path())) << uri;
    }
}

TEST(GltfMaterials, a_linked_texture_is_read_with_its_sampler_and_transform) {
    REQUIRE_IMAGES();
    const TempFolder folder;
    must(save_png(two_pixels, folder / "maps/paint job.png"));
    GltfFile file = textured_by("maps/paint%20job.png");
    file.set("/textures/0/sampler", "0").set("/samplers/0", R"({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})");
    file.set("/materials/0/normalTexture", R"({"index": 0, "scale": 0.5,
        "extensions": {"KHR_texture_transform": {"scale": [2, 3], "rotation": 1, "offset": [4, 5]}}})");
    const Material material = must(load_model(folder.write("car.glb", file.glb()))).materials.at(0);
    const auto image = material.base_color_texture.image;
    ASSERT_TRUE(image);
    EXPECT_EQ(*image, two_pixels);
    EXPECT_EQ(material.normal_texture, (Texture{image, Wrap::clamp, Wrap::mirror, true, {2, 3}, 1, {4, 5}}));
    EXPECT_EQ(material.normal_scale, 0.5f);
}

TEST(GltfMaterials, a_missing_or_broken_texture_is_only_a_warning) {
    for (const auto& [uri, cause] : {std::pair("gone.png", "no file 'gone.png'"), std::pair("../up.png", "outside"),
                                     std::pair("data:,text", "not PNG, JPEG or WebP")}) {
        GltfFile file = textured_by(uri);
        file.set("/materials/0/emissiveTexture/index", "0").set("/materials/0/emissiveFactor", "[1, 1, 1]");
        const Model model = must(file.load());
        EXPECT_EQ(model.materials.at(0), Material{});
        EXPECT_THAT(model.warnings, ElementsAre(AllOf(HasSubstr("images[0]"), HasSubstr(cause))));
    }
}

TEST(GltfMaterials, the_webp_image_is_preferred_to_its_fallback) {
    REQUIRE_IMAGES();
    GltfFile file = textured_by("gone.png");
    file.set("/images/1/bufferView", file.view(must(assets::encode_png(two_pixels))));
    file.set("/textures/0/extensions/EXT_texture_webp/source", "1");
    EXPECT_TRUE(must(file.load()).materials.at(0).base_color_texture.image);
}

TEST(GltfMaterials, a_mesh_takes_the_coordinates_that_its_base_colour_uses) {
    GltfFile file = textured_by("gone.png");
    const std::vector<Vec2> second_set{{1, 2}, {3, 4}, {5, 6}};
    file.set(primitive + "/attributes/TEXCOORD_0", file.accessor("", float32, "VEC2", 3));
    file.set(primitive + "/attributes/TEXCOORD_1", file.accessor(bytes_of(second_set), float32, "VEC2", 3));
    file.set("/materials/0/pbrMetallicRoughness/baseColorTexture/texCoord", "1");
    const Model model = must(file.set("/materials/0/occlusionTexture/index", "0").load());
    EXPECT_EQ(model.meshes.at(0).uvs, second_set);
    EXPECT_THAT(model.warnings, testing::Contains(HasSubstr("occlusionTexture: left out")));
}

TEST(GltfMaterials, factors_and_extensions_are_read) {
    GltfFile file;
    file.set("/materials", R"([{"name": "glass", "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 0, 1], "metallicFactor": 0, "roughnessFactor": 0.5},
        "emissiveFactor": [1, 0.5, 0], "extras": 7, "extensions": {
            "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "KHR_materials_sheen": {},
            "KHR_materials_transmission": {"transmissionFactor": 0.75},
            "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.125}}},
        {"extensions": {"KHR_materials_unlit": {}}},
        {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1],
            "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.75}}}])");
    const Material glass{"glass", {0.5f, 0.25f, 0, 1}, 0,     0.5f, {4, 2, 0}, 1, 0.75f, 1,
                         0.125f,  AlphaMode::mask,     0.25f, true};
    const Material retired{.base_color = {1, 0, 0, 1}, .metallic = 0, .roughness = 0.25f};
    EXPECT_THAT(must(file.load()).materials, ElementsAre(glass, Material{.unlit = true}, retired, Material{}));
}

} // namespace
} // namespace crumple::test
