#include "assets/baking.hpp"
#include "assets/model_check.hpp"
#include "support/expect.hpp"

namespace crumple::test {
namespace {

using assets::select_nodes;
using testing::ElementsAre;
using Names = std::vector<std::string>;

/// A painted body with a hood, and an unnamed glass child of the hood. Each is the triangle between the unit axes.
Model cart() {
    const Mesh panel{
        .positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .normals = {3, normalized(splat(1))}, .indices = {0, 1, 2}};
    Mesh pane = panel;
    pane.material = 1;
    Material paint{.name = "paint", .base_color = {0.5f, 0.5f, 0.5f, 1}};
    paint.base_color_texture.image = std::make_shared<const Image>(Image{1, 1, {1, 2, 3, 4}});
    return {.nodes = {{"body", {}, {.origin = {0, 1, 0}}, {0}}, {"hood", 0, {.x = {4, 0, 0}}, {0}}, {"", 1, {}, {1}}},
            .meshes = {panel, pane},
            .materials = {paint, {.name = "glass", .tinted = false}, {.name = "unused"}},
            .copyright = "Somebody"};
}

TEST(Baking, a_name_selects_its_node_and_all_under_it) {
    EXPECT_THAT(must(select_nodes(cart(), Names{"hood"})), ElementsAre(false, true, true));
    EXPECT_THAT(must(select_nodes(cart(), Names{"#2"})), ElementsAre(false, false, true));
    EXPECT_TRUE(refused(select_nodes(cart(), Names{"hod"}), ErrorCode::unknown_name, "did you mean 'hood'?"));
    EXPECT_TRUE(refused(select_nodes(cart(), Names{"tailgate"}), ErrorCode::unknown_name, "body, hood, #2"));
    EXPECT_FALSE(select_nodes(cart(), Names{"#3"}));
}

TEST(Baking, transforms_go_into_the_vertices_and_normals_stay_square_to_the_surface) {
    const Model model = assets::baked(cart(), {false, true, false}, {.origin = {0, 0, 10}});
    ASSERT_EQ(model.meshes.size(), 1U);
    const Mesh& hood = model.meshes[model.nodes.at(1).meshes.at(0)];
    EXPECT_THAT(hood.positions, ElementsAre(Vec3{4, 1, 10}, Vec3{0, 2, 10}, Vec3{0, 1, 11}));
    EXPECT_TRUE(near(hood.normals[0], normalized(Vec3{0.25f, 1, 1}), 1e-6f));
    EXPECT_EQ(hood.bounds, (Bounds{{0, 1, 10}, {4, 2, 11}}));
    EXPECT_EQ(assets::node_transforms(model), std::vector<Affine>(3));
}

TEST(Merging, pieces_get_roots_and_share_what_is_equal) {
    const Model whole = cart();
    const Model twin = cart();
    const Model body = assets::baked(whole, {true, false, false});
    const std::vector<assets::PlacedModel> pieces{
        {"a", &whole}, {"b", &twin, {.origin = {10, 0, 0}}, {1, 0.5f, 0, 1}}, {"c", &body}};
    const Model model = assets::merged(pieces);
    must(assets::check_model(model));
    const ModelInfo info = model_info(model);
    EXPECT_THAT(info.nodes, ElementsAre("a", "body", "hood", "", "b", "body", "hood", "", "c", "body"));
    EXPECT_EQ(info.triangles, 7U);
    EXPECT_EQ(info.max, (Vec3{14, 2, 1}));
    ASSERT_EQ(model.materials.size(), 3U);
    EXPECT_EQ(model.materials[1], whole.materials[1]);
    EXPECT_EQ(model.materials[2].base_color, (Color{0.5f, 0.25f, 0, 1}));
    EXPECT_EQ(model.materials[2].base_color_texture.image, model.materials[0].base_color_texture.image);
    EXPECT_EQ(model.copyright, "Somebody");
}

} // namespace
} // namespace crumple::test
