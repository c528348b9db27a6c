#include "render/pictures.hpp"
#include "support/allocations.hpp"

#include <limits>

namespace crumple::test {
namespace {

std::vector<Vec3> moved(std::vector<Vec3> points, Vec3 by) {
    for (Vec3& point : points) {
        point += by;
    }
    return points;
}

class Updates : public testing::Test {
public:
    Renderer renderer = software_renderer();
    std::shared_ptr<Model> model = square_of(unlit({1, 0, 0}));
    std::vector<Vec3> rest = model->meshes[0].positions;
    ModelId id = must(renderer.add(model));
};

TEST_F(Updates, moved_vertices_change_the_picture_and_restoring_them_restores_it_exactly) {
    const Image before = picture(renderer, {{id}});
    must(renderer.update(id, {.first = 2, .positions = std::array{Vec3{1.8f, 1.8f, 0}}}));
    const Image stretched = picture(renderer, {{id}});
    EXPECT_NE(pixel_at(before, {1.4f, 1.4f, 0}), red);
    EXPECT_EQ(pixel_at(stretched, {1.4f, 1.4f, 0}), red);
    EXPECT_TRUE(near(extent_of(stretched, red).max, {0.95f, 0.75f, 0}, 0.03f));
    must(renderer.update(id, {.positions = rest}));
    EXPECT_EQ(picture(renderer, {{id}}), before);
}

TEST_F(Updates, new_normals_and_tangents_shade_as_if_the_model_had_them) {
    const auto make = [](Vec3 normal, Vec4 tangent) {
        const auto sheet = square_of(matte());
        sheet->materials[0].normal_texture.image = std::make_shared<Image>(Image{1, 1, {204, 128, 230, 255}});
        sheet->meshes[0].normals.assign(4, normal);
        sheet->meshes[0].tangents.assign(4, tangent);
        return sheet;
    };
    const auto wanted = make({0.6f, 0, 0.8f}, {0, -1, 0, 1});
    const Image expected = picture(renderer, {{must(renderer.add(wanted))}});
    const ModelId sheet = must(renderer.add(make({0, 0, 1}, {1, 0, 0, 1})));
    must(renderer.update(sheet, {.positions = rest, .normals = wanted->meshes[0].normals}));
    EXPECT_NE(picture(renderer, {{sheet}}), expected);
    must(renderer.update(sheet, {.positions = rest, .tangents = wanted->meshes[0].tangents}));
    EXPECT_EQ(picture(renderer, {{sheet}}), expected);
}

TEST_F(Updates, bounds_follow_so_that_culling_stays_right) {
    const RenderItem aside{id, placed({-50, 0, 0})};
    must(renderer.update(id, {.positions = moved(rest, {50, 0, 0})}));
    EXPECT_EQ(must(renderer.bounds(id)), (Bounds{{49, -1, 0}, {51, 1, 0}}));
    EXPECT_EQ(pixel_at(picture(renderer, {aside}), {}), red);
    must(renderer.update(id, {.positions = rest}));
    picture(renderer, {aside});
    EXPECT_EQ(renderer.stats().meshes_drawn, 0U);
}

TEST_F(Updates, ids_of_one_model_share_all_but_the_meshes_that_changed) {
    const auto car = std::make_shared<const Model>(must(load_model("builtin:car_body")));
    const ModelId first = must(renderer.add(car));
    const Image whole = picture(renderer, {{first}}, Camera{});
    const RenderStats before = renderer.stats();
    const ModelId second = must(renderer.add(car));
    EXPECT_EQ(renderer.stats().buffers_created, before.buffers_created);

    must(renderer.update(second, {.positions = moved(car->meshes[0].positions, {0, 1, 0})}));
    EXPECT_NE(picture(renderer, {{second}}, Camera{}), whole);
    EXPECT_EQ(picture(renderer, {{first}}, Camera{}), whole);
    EXPECT_EQ(renderer.stats().buffers_created, before.buffers_created + 1);
    must(renderer.remove(second));
    EXPECT_EQ(picture(renderer, {{first}}, Camera{}), whole);
}

TEST_F(Updates, a_thousand_allocate_nothing) {
    must(renderer.update(id, {.positions = rest}));
    picture(renderer, {{id}});
    const RenderStats before = renderer.stats();
    const std::size_t allocated = allocations();
    ASSERT_GT(allocated, 0U) << "the counter has to be in use";
    for (int i = 1; i <= 1000; ++i) {
        must(renderer.update(id, {.first = 2, .positions = std::array{Vec3{1, 1 + static_cast<float>(i) / 1000, 0}}}));
    }
    EXPECT_EQ(allocations(), allocated);

    EXPECT_EQ(pixel_at(picture(renderer, {{id}}), {0.8f, 1.7f, 0}), red);
    EXPECT_EQ(renderer.stats().buffers_created, before.buffers_created);
    EXPECT_EQ(renderer.stats().textures_created, before.textures_created);
    EXPECT_EQ(renderer.stats().vertices_written, before.vertices_written + 1);
}

TEST_F(Updates, that_do_not_fit_are_refused_and_change_nothing) {
    const Image before = picture(renderer, {{id}});
    const std::vector<Vec3> five(5);
    const std::vector<Vec3> four(4);
    const std::vector<Vec4> tangents(4);
    const std::array<Vec3, 2> infinite{{{}, {std::numeric_limits<float>::infinity(), 0, 0}}};
    const auto refuses = [&](const VertexUpdate& update, std::string_view text) {
        return refused(renderer.update(id, update), ErrorCode::invalid_mesh, text);
    };
    EXPECT_TRUE(refuses({.positions = five}, "5 vertices"));
    EXPECT_TRUE(refuses({.first = 1, .positions = four}, "from 1"));
    EXPECT_TRUE(refuses({.first = 0xffffffff, .positions = four}, "do not fit"));
    EXPECT_TRUE(refuses({.positions = four, .normals = five}, "normals"));
    EXPECT_TRUE(refuses({.positions = four, .tangents = tangents}, "tangents"));
    EXPECT_TRUE(refuses({.mesh = 1, .positions = four}, "1 meshes"));
    EXPECT_TRUE(refuses({.positions = infinite}, "not finite"));
    EXPECT_EQ(picture(renderer, {{id}}), before);

    const auto skinned = square_of(matte());
    skinned->meshes[0].skinned = true;
    EXPECT_TRUE(
        refused(renderer.update(must(renderer.add(skinned)), {.positions = four}), ErrorCode::invalid_mesh, "skinned"));
}

TEST_F(Updates, removed_id_stays_unknown_when_its_place_is_reused_and_the_model_is_let_go) {
    must(renderer.remove(id));
    EXPECT_EQ(model.use_count(), 1);
    EXPECT_EQ(must(renderer.add(model)).index, id.index);
    for (const ModelId unknown : {id, ModelId{}, ModelId{7, 1}}) {
        EXPECT_TRUE(refused(renderer.update(unknown, {.positions = rest}), ErrorCode::invalid_mesh, "unknown model"));
        EXPECT_TRUE(refused(renderer.remove(unknown), ErrorCode::invalid_mesh, "unknown model"));
        EXPECT_TRUE(refused(renderer.bounds(unknown), ErrorCode::invalid_mesh, "unknown model"));
    }
    EXPECT_EQ(renderer.stats().models, 1U);
}

} // namespace
} // namespace crumple::test
