#include "deform/models.hpp"
#include "models/deform/subdivision.hpp"

#include <limits>

namespace crumple::test {
namespace {

using deform::Skin;

constexpr Bounds crate{{-0.6f, -0.6f, -0.6f}, {0.6f, 0.6f, 0.6f}};
constexpr Impact crate_hit{{0.1f, 0.1f, 0.6f}, {0, 0, -1}, 0.1f, 0.3f};

const deform::CreasePlan smooth{.is_creased = false};

Model dented(const deform::SkinPtr& skin) {
    deform::DeformedModel model(skin);
    show(model, {{&crate_hit, 1}, {}, crate, long_after});
    return shown(model);
}

TEST(Skin, cube_of_24_vertices_shows_a_dent_in_the_middle_of_a_face) {
    const deform::SkinPtr skin = must(Skin::make(model_of({box_mesh(crate)})));
    const Mesh& rest = skin->model->meshes[0];
    const Mesh after = dented(skin).meshes[0];
    float deepest = 0;
    for (std::size_t i = 0; i < rest.positions.size(); ++i) {
        deepest = std::max(deepest, rest.positions[i].z - after.positions[i].z);
    }
    EXPECT_GT(deepest, 0.06f);
    EXPECT_LE(deepest, 0.11f);
}

TEST(Skin, subdivision_keeps_the_surface_and_interpolates_attributes) {
    const Mesh mesh = must(Skin::make(model_of({box_mesh(crate)})))->model->meshes[0];
    float area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 a = mesh.positions[mesh.indices[i]];
        const Vec3 twice = cross(mesh.positions[mesh.indices[i + 1]] - a, mesh.positions[mesh.indices[i + 2]] - a);
        area += dot(twice, mesh.normals[mesh.indices[i]]) / 2;
    }
    EXPECT_NEAR(area, 6 * 1.2f * 1.2f, 1e-3f);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        ASSERT_EQ(mesh.uvs[i], (Vec2{mesh.positions[i].x, mesh.positions[i].z}));
        ASSERT_EQ(mesh.colors[i].r, mesh.positions[i].y);
        ASSERT_FLOAT_EQ(dot(mesh.normals[i], mesh.positions[i]), 0.6f);
        ASSERT_EQ(mesh.tangents[i].w, -1);
    }
}

TEST(Skin, faces_in_separate_meshes_have_no_crack_before_or_after_a_dent) {
    const Mesh box = box_mesh({{-0.7f, -0.2f, -0.9f}, {0.3f, 0.23f, 0.6f}});
    std::vector<Mesh> triangles;
    for (auto corner = box.indices.begin(); corner != box.indices.end(); corner += 3) {
        triangles.push_back(box);
        triangles.back().indices.assign(corner, corner + 3);
    }
    ASSERT_EQ(open_edges(model_of({triangles[0]})), 3);
    const deform::SkinPtr skin = must(Skin::make(model_of(triangles)));
    EXPECT_EQ(open_edges(*skin->model), 0);
    EXPECT_FALSE(same_bits(dented(skin), *skin->model));
    EXPECT_EQ(open_edges(dented(skin)), 0);
}

TEST(Skin, fine_model_gets_no_more_vertices_without_creases) {
    const Model fine = *must(Skin::make(model_of({box_mesh(crate)}), {}, smooth))->model;
    EXPECT_EQ(must(Skin::make(fine, {}, smooth))->model->meshes[0].positions.size(), fine.meshes[0].positions.size());
}

TEST(Skin, growth_is_capped) {
    const deform::SkinPtr skin = must(Skin::make(model_of(std::vector(100, box_mesh(crate))), {}, smooth));
    const std::uint64_t added = model_info(*skin->model).triangles - 1200;
    EXPECT_LE(added, deform::max_added_triangles);
    EXPECT_GT(added, deform::max_added_triangles / 4);
}

TEST(Skin, skinned_and_unchosen_meshes_stay_as_they_are) {
    Model model = model_of(std::vector(3, box_mesh(crate)));
    model.meshes[2].skinned = true;
    const Model after = dented(must(Skin::make(model, {true, false, true})));
    EXPECT_GT(after.meshes[0].positions.size(), 24);
    EXPECT_EQ(after.meshes[1].positions, model.meshes[1].positions);
    EXPECT_EQ(after.meshes[2].positions, model.meshes[2].positions);
}

TEST(Skin, empty_degenerate_and_non_manifold_meshes_work) {
    Mesh odd = box_mesh(crate);
    odd.indices.insert(odd.indices.end(), {0, 0, 0, 8, 9, 9, 8, 9, 10, 8, 9, 20});
    odd.normals[9] = {};
    const Mesh dot_mesh{.positions = {crate_hit.point}, .normals = {{0, 0, -1}}, .indices = {0, 0, 0}};
    for (const Model& model : {model_of({{}, odd}), model_of({dot_mesh})}) {
        const deform::SkinPtr skin = must(Skin::make(model));
        const Model after = dented(skin);
        EXPECT_FALSE(same_bits(after, *skin->model));
        EXPECT_TRUE(std::ranges::all_of(after.meshes.back().positions, is_finite));
        EXPECT_TRUE(std::ranges::all_of(after.meshes.back().normals, is_finite));
    }
    EXPECT_TRUE(dented(must(Skin::make({}))).meshes.empty());
}

TEST(Skin, broken_mesh_is_refused_by_name) {
    const auto broken = [](auto change) {
        Model model = model_of(std::vector(2, box_mesh(crate)));
        change(model.meshes[1]);
        return refused(Skin::make(model), ErrorCode::model, "mesh 1 of node 'part1'");
    };
    EXPECT_TRUE(broken([](Mesh& mesh) { mesh.indices[4] = 24; }));
    EXPECT_TRUE(broken([](Mesh& mesh) { mesh.indices.pop_back(); }));
    EXPECT_TRUE(broken([](Mesh& mesh) { mesh.normals.clear(); }));
    EXPECT_TRUE(broken([](Mesh& mesh) { mesh.uvs.pop_back(); }));
    EXPECT_TRUE(broken([](Mesh& mesh) { mesh.positions[3].y = std::numeric_limits<float>::quiet_NaN(); }));
}

} // namespace
} // namespace crumple::test
