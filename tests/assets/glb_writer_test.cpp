#include "assets/baking.hpp"
#include "assets/gltf/container.hpp"
#include "assets/gltf/json_view.hpp"
#include "assets/texture_slots.hpp"
#include "io/file.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <set>

namespace crumple::test {
namespace {

using assets::gltf::JsonView;

Model small_car() {
    const auto image = std::make_shared<const Image>(Image{1, 2, {1, 2, 3, 4, 5, 6, 7, 8}});
    Material paint{.name = "paint", .base_color = {0.5f, 0.25f, 0, 1}, .metallic = 0.75f, .roughness = 0.25f};
    paint.clearcoat = 1;
    paint.clearcoat_roughness = 0.125f;
    paint.normal_scale = 2;
    paint.base_color_texture = {image, Wrap::clamp, Wrap::mirror, true, {2, 3}, 0.5f, {4, 5}};
    paint.normal_texture = {image};
    const Material glass{.name = "glass",
                         .emissive = {4, 2, 0},
                         .transmission = 1,
                         .alpha_mode = AlphaMode::blend,
                         .double_sided = true,
                         .tinted = false};
    const Material sign{.name = "sign", .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.25f, .unlit = true};

    Mesh panel{.positions = {{0, 0, 0}, {0.1f, 0, 0}, {0, 1, 0}}, .normals = {3, {0, 0, 1}}, .indices = {0, 1, 2}};
    Mesh window = panel;
    window.material = 1;
    panel.tangents = {3, {1, 0, 0, -1}};
    panel.uvs = {{0, 0}, {1, 0}, {0, 1}};
    panel.colors = {3, {1, 0.5f, 0, 1}};
    const Affine mirrored = to_affine({{1, 2, 3}, rotation_about({0, 1, 0}, 1)}, {-1, 1, 2});
    return {.nodes = {{"car", {}, {}, {0, 1}}, {"capó", 0, mirrored, {0}}, {"", 1}, {"spare", {}, {}, {0}}},
            .meshes = {panel, window},
            .materials = {paint, glass, sign},
            .copyright = "© Somebody"};
}

Model round_trip(const Model& model) {
    const TempFolder folder;
    must(save_glb(model, folder / "model.glb"));
    return must(load_model(folder / "model.glb"));
}

void expect_same(Material actual, const Material& expected) {
    for (const assets::TextureSlot& slot : assets::texture_slots) {
        auto& image = (actual.*slot.member).image;
        const auto& original = (expected.*slot.member).image;
        if (image && original && *image == *original) {
            image = original;
        }
    }
    EXPECT_EQ(actual, expected) << expected.name;
}

void expect_same(const Mesh& a, const Mesh& b) {
    EXPECT_TRUE(std::tie(a.positions, a.normals, a.tangents, a.uvs, a.colors, a.indices, a.material, a.faceted) ==
                std::tie(b.positions, b.normals, b.tangents, b.uvs, b.colors, b.indices, b.material, b.faceted));
}

void expect_same(const Model& actual, const Model& expected) {
    EXPECT_EQ(actual.copyright, expected.copyright);
    ASSERT_EQ(actual.materials.size(), expected.materials.size());
    for (std::size_t i = 0; i < actual.materials.size(); ++i) {
        expect_same(actual.materials[i], expected.materials[i]);
    }
    ASSERT_EQ(actual.nodes.size(), expected.nodes.size());
    for (std::size_t i = 0; i < actual.nodes.size(); ++i) {
        const Node& a = actual.nodes[i];
        const Node& b = expected.nodes[i];
        EXPECT_TRUE(std::tie(a.name, a.parent, a.transform) == std::tie(b.name, b.parent, b.transform)) << b.name;
        ASSERT_EQ(a.meshes.size(), b.meshes.size());
        for (std::size_t j = 0; j < a.meshes.size(); ++j) {
            expect_same(actual.meshes[a.meshes[j]], expected.meshes[b.meshes[j]]);
        }
    }
}

/// The scene stays valid while `importer` lives.
const aiScene* read_with_assimp(Assimp::Importer& importer, const Model& model) {
    const TempFolder folder;
    must(save_glb(model, folder / "model.glb"));
    const aiScene* scene = importer.ReadFile(folder / "model.glb", aiProcess_ValidateDataStructure);
    if (scene == nullptr) {
        throw std::runtime_error(importer.GetErrorString());
    }
    return scene;
}

TEST(GlbWriter, a_saved_model_loads_as_it_was) {
    const Model model = small_car();
    expect_same(round_trip(model), model);
    expect_same(round_trip({}), {});
}

TEST(GlbWriter, large_meshes_get_wide_indices) {
    Mesh mesh{.positions = std::vector<Vec3>(70'000), .normals = {70'000, {0, 1, 0}}, .indices = {0, 65'535, 69'999}};
    const Model model{.nodes = {{.meshes = {0}}}, .meshes = {mesh}, .materials = {{}}};
    expect_same(round_trip(model), model);
}

TEST(GlbWriter, the_file_keeps_the_rules_that_loaders_rely_on) {
    Model model = small_car();
    model.meshes.emplace_back();
    model.nodes[2].meshes = {2};
    const TempFolder folder;
    must(save_glb(model, folder / "model.glb"));
    const std::string bytes = must(read_file(folder / "model.glb"));
    const std::string text = must(assets::gltf::unpack(bytes)).json;
    EXPECT_EQ(bytes.size() % 4, 0U);
    EXPECT_EQ(text.size() % 4, 0U);
    EXPECT_THAT(text, Not(testing::AnyOf(testing::HasSubstr("[]"), testing::HasSubstr("null"))));

    const assets::gltf::Document document(text);
    const JsonView root = document.root();
    for (std::size_t i = 0; i < root["bufferViews"].size(); ++i) {
        EXPECT_EQ(root["bufferViews"].at(i)["byteOffset"].integer() % 4, 0U);
    }
    const JsonView positions =
        root["meshes"].at(0)["primitives"].at(0)["attributes"]["POSITION"].item_of(root["accessors"]);
    EXPECT_EQ(positions["min"].numbers<3>({9, 9, 9}), (std::array<float, 3>{0, 0, 0}));
    EXPECT_EQ(positions["max"].numbers<3>({}), (std::array<float, 3>{0.1f, 1, 0}));
    EXPECT_FALSE(root["nodes"].at(2)["mesh"]);
    EXPECT_EQ(root["meshes"].size(), 2U);
    EXPECT_EQ(root["images"].size(), 1U);
    EXPECT_EQ(root["extensionsUsed"].size(), 5U);
}

TEST(GlbWriter, assimp_reads_the_nodes_materials_and_textures) {
    Assimp::Importer importer;
    const aiScene& scene = *read_with_assimp(importer, small_car());
    const aiNode* hood = scene.mRootNode->FindNode("capó");
    ASSERT_NE(hood, nullptr);
    EXPECT_STREQ(hood->mParent->mName.C_Str(), "car");
    EXPECT_EQ(hood->mTransformation.b4, 2);
    const aiMaterial& paint = *scene.mMaterials[scene.mMeshes[hood->mMeshes[0]]->mMaterialIndex];
    aiColor4D color;
    float clearcoat = 0;
    paint.Get(AI_MATKEY_BASE_COLOR, color);
    paint.Get(AI_MATKEY_CLEARCOAT_FACTOR, clearcoat);
    EXPECT_STREQ(paint.GetName().C_Str(), "paint");
    EXPECT_EQ(color, aiColor4D(0.5f, 0.25f, 0, 1));
    EXPECT_EQ(clearcoat, 1);
    EXPECT_EQ(paint.GetTextureCount(aiTextureType_BASE_COLOR), 1U);
    EXPECT_EQ(scene.mNumTextures, 1U);
}

TEST(GlbWriter, an_unsound_model_is_refused_and_the_old_file_stays) {
    const TempFolder folder;
    const auto path = folder.write("model.glb", "old");
    const auto save_changed = [&](void (*change)(Model&)) {
        Model model = small_car();
        change(model);
        return save_glb(model, path);
    };
    constexpr ErrorCode code = ErrorCode::model;
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.meshes[1].indices[2] = 3; }), code, "meshes[1].indices[2]"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.meshes[0].uvs.pop_back(); }), code, "meshes[0].uvs"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.meshes[0].positions[1].y = NAN; }), code, "positions[1]"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.meshes[0].material = 3; }), code, "meshes[0].material"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.nodes[1].parent = 1; }), code, "nodes[1].parent"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.nodes[1].meshes = {2}; }), code, "nodes[1].meshes[0]"));
    EXPECT_TRUE(refused(save_changed([](Model& m) { m.materials[2].metallic = NAN; }), code, "materials[2]"));
    EXPECT_EQ(must(read_file(path)), "old");
}

TEST(GlbWriterRealData, real_cars_survive_saving_and_load_in_assimp) {
    REQUIRE_REAL_DATA();
    for (const char* name : {"models/car-concept-meshopt.glb", "models/muscle-car-draco.glb",
                             "models/kenney-racing/vehicle-truck-red.glb"}) {
        SCOPED_TRACE(name);
        const Model model = must(load_model(data_path(name)));
        expect_same(round_trip(model), model);

        const Model flat = assets::baked(model, std::vector(model.nodes.size(), true));
        Assimp::Importer importer;
        const aiScene& scene = *read_with_assimp(importer, flat);
        ASSERT_EQ(scene.mNumMeshes, flat.meshes.size());
        std::multiset<std::pair<std::string, std::size_t>> theirs;
        std::multiset<std::pair<std::string, std::size_t>> ours;
        for (std::size_t i = 0; i < flat.meshes.size(); ++i) {
            const aiMesh& mesh = *scene.mMeshes[i];
            theirs.emplace(scene.mMaterials[mesh.mMaterialIndex]->GetName().C_Str(), mesh.mNumFaces);
            ours.emplace(flat.materials[flat.meshes[i].material].name, flat.meshes[i].indices.size() / 3);
        }
        EXPECT_EQ(theirs, ours);
    }
}

} // namespace
} // namespace crumple::test
