#include "assets/baking.hpp"
#include "assets/gltf_file.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::vector<Vec3> square_corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};

Mesh only_mesh(const GltfFile& file) { return must(file.load()).meshes.at(0); }

TEST(GltfGeometry, missing_indices_normals_and_material_are_made) {
    const Model model = must(GltfFile().load());
    const Mesh& mesh = model.meshes.at(0);
    EXPECT_EQ(mesh.positions, triangle);
    EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2));
    EXPECT_EQ(mesh.normals, std::vector<Vec3>(3, {0, 0, 1}));
    EXPECT_TRUE(mesh.faceted);
    EXPECT_EQ(mesh.bounds, (Bounds{{0, 0, 0}, {1, 1, 0}}));
    EXPECT_EQ(model.materials.at(mesh.material), Material{});
    EXPECT_TRUE(model.warnings.empty());
}

TEST(GltfGeometry, indices_come_in_three_sizes) {
    for (const auto& [bytes, component] :
         {std::pair(bytes_of<std::uint8_t>({2, 1, 3}), uint8), std::pair(bytes_of<std::uint16_t>({2, 1, 3}), uint16),
          std::pair(bytes_of<std::uint32_t>({2, 1, 3}), uint32)}) {
        GltfFile file(square_corners);
        file.set(primitive + "/indices", file.accessor(bytes, component, "SCALAR", 3));
        EXPECT_THAT(only_mesh(file).indices, ElementsAre(2, 1, 3));
    }
}

TEST(GltfGeometry, strips_and_fans_keep_their_winding) {
    EXPECT_THAT(only_mesh(GltfFile(square_corners).set(primitive + "/mode", "5")).indices,
                ElementsAre(0, 1, 2, 1, 3, 2));
    EXPECT_THAT(only_mesh(GltfFile(square_corners).set(primitive + "/mode", "6")).indices,
                ElementsAre(1, 2, 0, 2, 3, 0));
}

TEST(GltfGeometry, lines_are_left_out_with_a_warning) {
    const Model model = must(GltfFile().set(primitive + "/mode", "1").load());
    EXPECT_TRUE(model.meshes.empty());
    EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("primitives[0]: points and lines"), HasSubstr("no triangles")));
}

TEST(GltfGeometry, interleaved_attributes_are_separated_and_normals_made_unit) {
    GltfFile file;
    file.view(bytes_of<Vec3>({{1, 0, 0}, {0, 2, 0}, {2, 0, 0}, {0, 0, 0}, {1, 1, 0}, {-1, 0, 0}}),
              R"({"byteStride": 24})");
    file.set("/accessors/0/bufferView", "1");
    file.set(primitive + "/attributes/NORMAL",
             file.accessor("", float32, "VEC3", 3, R"({"bufferView": 1, "byteOffset": 12})"));
    const Mesh mesh = only_mesh(file);
    EXPECT_THAT(mesh.positions, ElementsAre(Vec3{1, 0, 0}, Vec3{2, 0, 0}, Vec3{1, 1, 0}));
    EXPECT_THAT(mesh.normals, ElementsAre(Vec3{0, 1, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}));
    EXPECT_FALSE(mesh.faceted);
}

TEST(GltfGeometry, sparse_values_replace_the_base_or_zeros) {
    GltfFile file;
    file.view(bytes_of<std::uint8_t>({2}));
    file.view(bytes_of<Vec3>({{7, 8, 9}}));
    file.set("/accessors/0/sparse",
             R"({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
    EXPECT_THAT(only_mesh(file).positions, ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{7, 8, 9}));
    file.set("/accessors/0/bufferView", "null");
    EXPECT_THAT(only_mesh(file).positions, ElementsAre(Vec3{}, Vec3{}, Vec3{7, 8, 9}));
    file.set("/accessors/0/count", "2");
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "accessors[0].sparse.indices: holds 2"));
}

TEST(GltfGeometry, integers_are_scaled_only_when_normalized) {
    constexpr std::string_view normalized = R"({"normalized": true})";
    GltfFile file;
    file.set(primitive + "/attributes/POSITION",
             file.accessor(bytes_of<std::int16_t>({-300, 0, 0, 1, 0, 0, 0, 1, 0}), int16, "VEC3", 3));
    file.set(primitive + "/attributes/TEXCOORD_0",
             file.accessor(bytes_of<std::int8_t>({-128, 127, -127, 0, 0, 0}), int8, "VEC2", 3, normalized));
    file.set(
        primitive + "/attributes/COLOR_0",
        file.accessor(bytes_of<std::uint16_t>({65535, 0, 13107, 0, 0, 0, 0, 0, 0}), uint16, "VEC3", 3, normalized));
    const Mesh mesh = only_mesh(file);
    EXPECT_EQ(mesh.positions[0], (Vec3{-300, 0, 0}));
    EXPECT_THAT(mesh.uvs, ElementsAre(Vec2{-1, 1}, Vec2{-1, 0}, Vec2{0, 0}));
    EXPECT_EQ(mesh.colors[0], (Color{1, 0, 0.2f, 1}));
}

TEST(GltfGeometry, morph_weights_come_from_the_node_or_else_the_mesh) {
    GltfFile file;
    file.set(primitive + "/targets/0/POSITION",
             file.accessor(bytes_of(std::vector<Vec3>(3, {0, 0, 4})), float32, "VEC3", 3));
    file.set("/meshes/0/weights", "[0.5]").set("/nodes/1", R"({"mesh": 0, "weights": [1]})").set("/scenes", "null");
    const Model model = must(file.load());
    EXPECT_EQ(model.meshes.at(0).positions[1], (Vec3{1, 0, 2}));
    EXPECT_EQ(model.meshes.at(1).positions[1], (Vec3{1, 0, 4}));
}

TEST(GltfGeometry, a_mesh_under_a_skin_is_marked) {
    EXPECT_FALSE(only_mesh(GltfFile()).skinned);
    EXPECT_TRUE(only_mesh(GltfFile().set("/nodes/0/skin", "0").set("/skins", R"([{"joints": [0]}])")).skinned);
}

TEST(GltfScene, only_the_default_scene_is_read_and_parents_come_first) {
    GltfFile file;
    file.set("/nodes", R"([{"name": "tyre", "mesh": 0, "translation": [1, 0, 0]}, {"name": "other", "mesh": 0},
        {"name": "car", "children": [0, 3], "rotation": [0, 0, 1, 1], "scale": [2, 2, 2]},
        {"name": "Tür", "mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]}])");
    file.set("/scenes", R"([{"nodes": [1]}, {"nodes": [2]}])").set("/scene", "1");
    const Model model = must(file.load());
    const ModelInfo info = model_info(model);
    EXPECT_THAT(info.nodes, ElementsAre("car", "tyre", "Tür"));
    EXPECT_EQ(model.nodes[1].parent, 0U);
    EXPECT_EQ(model.meshes.size(), 1U);
    EXPECT_EQ(info.vertices, 6U);
    EXPECT_EQ(info.triangles, 2U);
    EXPECT_TRUE(near(info.min, {-2, 0, 0}, 1e-5f));
    EXPECT_TRUE(near(info.max, {0, 4, 10}, 1e-5f));
}

TEST(GltfScene, a_file_without_nodes_shows_its_meshes) {
    const Model model = must(GltfFile().set("/nodes", "null").set("/scenes", "null").load());
    EXPECT_EQ(model_info(model).triangles, 1U);
}

TEST(GltfScene, instances_become_child_nodes) {
    GltfFile file;
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION",
             file.accessor(bytes_of<Vec3>({{0, 0, -3}, {0, 0, 7}}), float32, "VEC3", 2));
    const ModelInfo info = model_info(must(file.load()));
    EXPECT_EQ(info.triangles, 2U);
    EXPECT_EQ(info.min.z, -3);
    EXPECT_EQ(info.max.z, 7);
}

TEST(GltfScene, a_very_deep_hierarchy_loads) {
    constexpr std::size_t depth = 50'000;
    std::string nodes = R"([{"mesh": 0})";
    for (std::size_t child = 0; child < depth; ++child) {
        nodes += R"(,{"children": [)" + std::to_string(child) + "]}";
    }
    EXPECT_EQ(must(GltfFile().set("/nodes", nodes + "]").set("/scenes", "null").load()).nodes.size(), depth + 1);
}

TEST(GltfScene, a_mirrored_node_still_faces_outwards_once_baked) {
    const Model model = must(GltfFile().set("/nodes/0/scale", "[1, 1, -1]").load());
    const Mesh mesh = assets::baked(model, {true}).meshes.at(0);
    const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[i]]; };
    EXPECT_EQ(cross(corner(1) - corner(0), corner(2) - corner(0)), (Vec3{0, 0, -1}));
    EXPECT_EQ(mesh.normals[0], (Vec3{0, 0, -1}));
}

} // namespace
} // namespace crumple::test
