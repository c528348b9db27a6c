// What a file says about how it is to be shown.
#include "assets/baking.hpp"
#include "assets/gltf_file.hpp"
#include "assets/image.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string retired = "/materials/0/extensions/KHR_materials_pbrSpecularGlossiness";

void add_texture(GltfFile& file, const std::string& index, const Image& image) {
    file.set("/images/" + index + "/bufferView", file.view(must(assets::encode_png(image))));
    file.set("/textures/" + index + "/source", index);
}

Material only_material(const GltfFile& file) { return must(file.load()).materials.at(0); }

TEST(GltfExtensions, a_required_one_that_only_changes_looks_is_a_warning) {
    for (const std::string name :
         {"KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds", "KHR_materials_iridescence",
          "KHR_materials_variants", "KHR_materials_volume", "KHR_lights_punctual", "EXT_lights_image_based",
          "KHR_animation_pointer", "KHR_xmp_json_ld", "KHR_techniques_webgl"}) {
        const Model model = must(GltfFile().set("/extensionsRequired/0", '"' + name + '"').load());
        EXPECT_EQ(model.meshes.at(0).positions, triangle);
        EXPECT_THAT(model.warnings, ElementsAre(HasSubstr(name)));
    }
    for (const std::string name : {"EXT_mesh_primitive_restart", "KHR_gaussian_splatting", "ACME_lodestone"}) {
        EXPECT_TRUE(
            refused(GltfFile().set("/extensionsRequired/0", '"' + name + '"').load(), ErrorCode::unsupported, name));
    }
}

TEST(GltfVisibility, a_hidden_node_hides_its_descendants_and_can_still_be_a_collider) {
    GltfFile file;
    file.set("/extensionsRequired", R"(["KHR_node_visibility"])").set("/nodes", R"([{"mesh": 0, "children": [1]},
        {"name": "off", "mesh": 0, "translation": [9, 0, 0], "children": [2],
         "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"name": "on", "mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}}])");
    const Model model = must(file.load());
    const ModelInfo info = model_info(model);
    EXPECT_EQ(info.triangles, 1U);
    EXPECT_EQ(info.max, (Vec3{1, 1, 0}));
    EXPECT_THAT(info.nodes, ElementsAre("", "off", "on"));
    EXPECT_EQ(model_info(assets::baked(model, {false, true, true})).triangles, 0U);
    EXPECT_EQ(model_info(assets::baked_solid(model, {true, true, true}, {})).triangles, 1U);
    EXPECT_EQ(model_info(assets::baked_solid(model, {false, true, true}, {})).min, (Vec3{9, 0, 0}));
}

TEST(GltfMaterials, occlusion_strength_is_read_and_saved) {
    REQUIRE_IMAGES();
    GltfFile file;
    add_texture(file, "0", {1, 1, {0, 0, 0, 255}});
    const Model model = must(file.set("/materials/0/occlusionTexture", R"({"index": 0, "strength": 0.25})").load());
    const TempFolder folder;
    must(save_glb(model, folder / "copy.glb"));
    EXPECT_EQ(must(load_model(folder / "copy.glb")).materials.at(0).occlusion_strength, 0.25f);
}

TEST(GltfMaterials, specular_glossiness_metal_keeps_its_colour) {
    GltfFile file;
    file.set(retired,
             R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.766, 0.336], "glossinessFactor": 0.9})");
    file.set("/materials/0/pbrMetallicRoughness", "{}");
    const Material gold = only_material(file);
    EXPECT_TRUE(near({gold.base_color.r, gold.base_color.g, gold.base_color.b}, {1, 0.766f, 0.336f}, 1e-4f));
    EXPECT_NEAR(gold.metallic, 1, 1e-4f);
    EXPECT_NEAR(gold.roughness, 0.1f, 1e-6f);

    // Half metal of colour 0.5 has a specular of 0.02 + 0.25, and scatters 0.24 = diffuse × (1 − specular).
    file.set(retired, R"({"diffuseFactor": [0.328767, 0.328767, 0.328767, 1], "specularFactor": [0.27, 0.27, 0.27]})");
    EXPECT_NEAR(only_material(file).metallic, 0.5f, 1e-3f);
    EXPECT_NEAR(only_material(file).base_color.g, 0.5f, 1e-3f);
}

TEST(GltfMaterials, specular_glossiness_textures_are_converted_texel_by_texel) {
    REQUIRE_IMAGES();
    GltfFile file;
    add_texture(file, "0", {2, 1, {0, 0, 0, 255, 200, 30, 10, 128}});
    add_texture(file, "1", {2, 1, {255, 220, 150, 204, 56, 56, 56, 51}});
    file.set(retired, R"({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}})");
    const Material both = only_material(file);
    EXPECT_THAT(both.base_color_texture.image->pixels, ElementsAre(255, 220, 150, 255, 200, 30, 10, 128));
    EXPECT_THAT(both.metallic_roughness_texture.image->pixels, ElementsAre(255, 51, 255, 255, 255, 204, 0, 255));
    EXPECT_EQ(both.metallic, 1);

    const Material without_mask = only_material(file.set("/images/1", R"({"uri": "gone.png"})"));
    EXPECT_EQ(without_mask.metallic, 0);
    EXPECT_EQ(without_mask.base_color_texture.image->pixels.at(4), 200);
}

TEST(GltfTags, extras_of_any_kind_are_read_for_marks) {
    const auto tags = [](std::string_view extras) {
        return must(GltfFile().set("/nodes/0/extras", extras).load()).nodes.at(0).tags;
    };
    for (const char* marked : {R"({"collider": "box"})", R"({"isCollider": true})", R"({"collision": 1})",
                               R"({"type": "collider"})", R"({"physics": {"collider": "box"}})"}) {
        EXPECT_THAT(tags(marked), ElementsAre("collider")) << marked;
    }
    for (const char* plain :
         {"7", R"({"collider": false})", R"({"collision": 0, "type": [1]})", R"({"collider": "none"})"}) {
        EXPECT_THAT(tags(plain), ElementsAre()) << plain;
    }
}

} // namespace
} // namespace crumple::test
