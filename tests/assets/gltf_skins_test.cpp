#include "assets/baking.hpp"
#include "assets/gltf_file.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Gives each of the three vertices the same four joints and normalised weights.
void influence(GltfFile& file, const Bytes& joints, const Bytes& weights, const std::string& set = "0") {
    const auto thrice = [](const Bytes& row) { return bytes_of(row) + bytes_of(row) + bytes_of(row); };
    file.set(primitive + "/attributes/JOINTS_" + set, file.accessor(thrice(joints), uint8, "VEC4", 3));
    file.set(primitive + "/attributes/WEIGHTS_" + set,
             file.accessor(thrice(weights), uint8, "VEC4", 3, R"({"normalized": true})"));
}

/// Node 0 has the mesh. Nodes 1 and 2 are its joints, and are outside the scene. All follows the first.
GltfFile skinned(std::string_view first_joint = "{}", std::string_view second_joint = "{}") {
    GltfFile file;
    file.set("/nodes/0/skin", "0").set("/nodes/1", first_joint).set("/nodes/2", second_joint);
    file.set("/skins", R"([{"joints": [1, 2]}])");
    influence(file, {0, 0, 0, 0}, {255, 0, 0, 0});
    return file;
}

void set_inverse_binds(GltfFile& file, float s, std::size_t count = 2) {
    const std::string one = bytes_of<float>({s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, 0, 1});
    file.set("/skins/0/inverseBindMatrices", file.accessor(one + one, float32, "MAT4", count));
}

/// In the model's frame.
Mesh posed(const GltfFile& file, std::size_t mesh = 0) {
    const Model model = must(file.load());
    return assets::baked(model, std::vector(model.nodes.size(), true)).meshes.at(mesh);
}

void expect_shifted(const Mesh& mesh, Vec3 shift) {
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        EXPECT_TRUE(near(mesh.positions.at(i), triangle[i] + shift, 1e-5f));
    }
}

TEST(GltfSkins, inverse_binds_undo_the_scale_of_an_armature) {
    GltfFile file = skinned();
    file.set("/nodes/3", R"({"scale": [0.01, 0.01, 0.01], "children": [0, 1, 2]})").set("/scenes/0/nodes", "[3]");
    set_inverse_binds(file, 100);
    expect_shifted(posed(file), {});
}

TEST(GltfSkins, the_transform_of_the_meshs_node_moves_only_its_children) {
    for (const char* scale : {"[2, 3, 4]", "[-1, 1, 1]", "[0, 0, 0]"}) {
        GltfFile file = skinned(R"({"translation": [0, 0, 5]})");
        file.set("/nodes/0/scale", scale).set("/nodes/0/translation", "[7, 0, 0]");
        file.set("/nodes/0/rotation", "[0, 0.6, 0, 0.8]").set("/nodes/0/children", "[3]").set("/nodes/3", "{}");
        const Mesh mesh = posed(file);
        expect_shifted(mesh, {0, 0, 5});
        EXPECT_THAT(mesh.indices, testing::ElementsAre(0, 1, 2)) << scale;
        EXPECT_TRUE(near(mesh.normals.at(0), {0, 0, 1}, 1e-5f)) << scale;
        EXPECT_EQ(assets::node_transforms(must(file.load())).at(1).origin, (Vec3{7, 0, 0}));
    }
}

TEST(GltfSkins, weights_of_every_set_count_as_shares_of_their_sum) {
    GltfFile file = skinned(R"({"translation": [4, 0, 0]})", R"({"translation": [0, 8, 0]})");
    influence(file, {0, 99, 0, 0}, {10, 0, 20, 0});
    influence(file, {0, 0, 0, 1}, {0, 0, 0, 10}, "1");
    expect_shifted(posed(file), {3, 2, 0});
}

TEST(GltfSkins, a_vertex_without_weight_follows_its_first_joint) {
    GltfFile file = skinned("{}", R"({"translation": [0, 8, 0]})");
    influence(file, {1, 0, 0, 0}, {0, 0, 0, 0});
    expect_shifted(posed(file), {0, 8, 0});
}

TEST(GltfSkins, one_mesh_takes_a_pose_from_each_skin) {
    GltfFile file = skinned(R"({"translation": [4, 0, 0]})", R"({"translation": [0, 8, 0]})");
    file.set("/skins/1/joints", "[2]").set("/nodes/3", R"({"mesh": 0, "skin": 1})").set("/nodes/4", R"({"mesh": 0})");
    file.set("/scenes/0/nodes", "[0, 3, 4]");
    expect_shifted(posed(file, 0), {4, 0, 0});
    expect_shifted(posed(file, 1), {0, 8, 0});
    expect_shifted(posed(file, 2), {});
}

TEST(GltfSkins, quantized_positions_get_their_size_from_the_inverse_binds) {
    GltfFile file = skinned();
    const std::vector<std::int16_t> steps{0, 0, 0, 16384, 0, 0, 0, 16384, 0};
    file.set(primitive + "/attributes/POSITION", file.accessor(bytes_of(steps), int16, "VEC3", 3));
    set_inverse_binds(file, 1.0f / 16384);
    expect_shifted(posed(file), {});
}

TEST(GltfSkins, normals_and_faces_point_outwards_under_turned_and_mirrored_joints) {
    for (const auto& [joint, outwards] : {std::pair(R"({"rotation": [0, 0.7071068, 0, 0.7071068]})", Vec3{1, 0, 0}),
                                          std::pair(R"({"scale": [-1, 1, 1]})", Vec3{0, 0, 1}),
                                          std::pair(R"({"scale": [1, 2, -3]})", Vec3{0, 0, -1})}) {
        GltfFile file = skinned(joint);
        file.set(primitive + "/attributes/NORMAL",
                 file.accessor(bytes_of(std::vector<Vec3>(3, {0, 0, 1})), float32, "VEC3", 3));
        const Mesh mesh = posed(file);
        const auto corner = [&](std::size_t i) { return mesh.positions[mesh.indices[i]]; };
        EXPECT_TRUE(near(mesh.normals.at(0), outwards, 1e-5f)) << joint;
        EXPECT_TRUE(near(normalized(cross(corner(1) - corner(0), corner(2) - corner(0))), outwards, 1e-5f)) << joint;
    }
}

TEST(GltfSkins, a_file_whose_skins_were_stripped_loads_with_a_warning) {
    const Model model = must(GltfFile().set("/nodes/0/skin", "0").load());
    EXPECT_FALSE(model.meshes.at(0).skinned);
    EXPECT_THAT(model.warnings, testing::ElementsAre(testing::HasSubstr("no skins")));
}

TEST(GltfSkins, a_broken_skin_is_refused_with_its_place) {
    GltfFile file = skinned();
    influence(file, {2, 0, 0, 0}, {255, 0, 0, 0});
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "JOINTS_0: holds the joint 2, but its skin has 2"));
    EXPECT_TRUE(refused(skinned().set("/skins/0/joints/1", "9").load(), ErrorCode::model, "skins[0].joints[1]"));
    EXPECT_TRUE(refused(skinned().set("/skins/0/inverseBindMatrices", "0").load(), ErrorCode::model, "MAT4"));
    file = skinned(R"({"scale": [1e11, 1e11, 1e11]})");
    set_inverse_binds(file, 1, 1);
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "has 1 matrices for 2 joints"));
    set_inverse_binds(file, 1e30f);
    EXPECT_TRUE(refused(file.load(), ErrorCode::model, "beyond"));
}

} // namespace
} // namespace crumple::test
