#include "render/pictures.hpp"
#include "support/files.hpp"

#include <limits>

namespace crumple::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

TEST(Pictures, square_appears_where_a_pinhole_camera_puts_it) {
    Renderer renderer = software_renderer();
    const ModelId square = must(renderer.add(square_of(unlit({1, 0, 0}))));
    // The width is not a multiple of the 64 pixels that rows are padded to.
    const Image image =
        must(renderer.render(std::array{RenderItem{square, placed({1, 1, 0}, splat(0.5f))}}, head_on, 200, 100));
    EXPECT_TRUE(near(extent_of(image, red).min, {0.5f + 0.5f / 8, 0.5f - 1.5f / 4, 0}, 0.008f));
    EXPECT_TRUE(near(extent_of(image, red).max, {0.5f + 1.5f / 8, 0.5f - 0.5f / 4, 0}, 0.008f));
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) {
        ASSERT_EQ(image.pixels[alpha], 255);
    }
}

TEST(Pictures, nearer_surface_wins_by_a_centimetre_far_from_the_eye_and_the_origin) {
    Renderer renderer = software_renderer();
    const ModelId square = must(renderer.add(square_of(unlit({}))));
    const Camera camera{.position = {20000, 0, 1000}, .target = {20000, 0, 0}, .fov = 0.01f};
    const RenderItem front{square, placed({20000, 0, 0.01f}), Color{0, 1, 0}};
    const RenderItem back{square, placed({20000, 0, 0}), Color{1, 0, 0}};
    EXPECT_EQ(pixel(picture(renderer, {front, back}, camera), side / 2, side / 2), green);
    EXPECT_EQ(pixel(picture(renderer, {back, front}, camera), side / 2, side / 2), green);
}

TEST(Pictures, slanted_edge_has_shades_between_its_two_colours) {
    Renderer renderer = software_renderer();
    const ModelId square = must(renderer.add(square_of(unlit({}))));
    const Image image = picture(renderer, {{square, placed({0, 0, -1}, splat(5)), Color{0, 0, 0}},
                                           {square, to_affine({{}, rotation_about({0, 0, 1}, 0.04f)})}});
    // These bytes are a quarter, a half and three quarters of a pixel. Each is on about 48 of the 192 edge pixels.
    for (const int shade : {137, 188, 225}) {
        EXPECT_GT(std::ranges::count_if(image.pixels, [&](int byte) { return std::abs(byte - shade) <= 1; }), 3 * 30);
    }
}

TEST(Pictures, repeat_to_the_byte_between_frames_and_renderers) {
    const auto car = std::make_shared<const Model>(must(load_model("builtin:car_body")));
    const auto draw = [&](Renderer& renderer) {
        return picture(
            renderer,
            {{must(renderer.add(car)), {}, Color{0.6f, 0, 0}},
             {must(renderer.add(builtin("cube", matte()))), placed({0, -1.3f, 0}, {2000, 1, 2000}), {}, true}},
            Camera{});
    };
    Renderer first = software_renderer();
    Renderer second = software_renderer();
    const Image image = draw(first);
    EXPECT_NE(must(first.render({}, Camera{}, side, side)), image);
    must(first.render({}, head_on, 1, 1));
    EXPECT_EQ(draw(first), image);
    EXPECT_EQ(draw(second), image);
}

TEST(Pictures, only_meshes_in_view_are_drawn) {
    Renderer renderer = software_renderer();
    const ModelId square = must(renderer.add(square_of(unlit({1, 0, 0}))));
    const Image image = picture(renderer, {{square, placed({2.9f, 0, 0})},
                                           {square, placed({3.1f, 0, 0})},
                                           {square, placed({0, -3.1f, 0})},
                                           {square, placed({0, 0, 11})}});
    EXPECT_EQ(renderer.stats().meshes_drawn, 1U);
    EXPECT_EQ(pixel_at(image, {1.97f, 0, 0}), red);
}

TEST(Pictures, framing_keeps_all_of_a_box_in_view_and_nearly_fills_the_picture) {
    Renderer renderer = software_renderer();
    const RenderItem box{must(renderer.add(builtin("cube", unlit({1, 0, 0})))), placed({30, 5, -8}, {2, 1, 4})};
    for (const Vec3 direction : {Vec3{1, 0.3f, 1}, {0, 1, 0}, {-1, 0, 0}, {0.1f, -0.5f, -1}}) {
        const Camera camera = framing(box_around({30, 5, -8}, {1, 0.5f, 2}), direction, 2);
        EXPECT_TRUE(near(normalized(camera.position - camera.target), normalized(direction), 1e-4f));
        const Bounds seen = extent_of(must(renderer.render({&box, 1}, camera, 200, 100)), red);
        EXPECT_TRUE(contains({{0.05f, 0.05f, 0}, {0.95f, 0.95f, 0}}, seen)) << direction;
        EXPECT_GT(2 * std::max(half_extents(seen).x, half_extents(seen).y), 0.82f) << direction;
    }
    must(renderer.render({}, framing(Bounds{}, {}, 1), 8, 8));
    must(renderer.render({}, framing(box_around({}, {}), {1, 0, 0}, 1), 8, 8));
}

TEST(Pictures, bad_requests_are_refused_by_field_and_the_next_one_works) {
    EXPECT_TRUE(refused(Renderer::create({.sun = {}}), ErrorCode::range, "sun"));
    Renderer renderer = software_renderer();
    const ModelId square = must(renderer.add(square_of(unlit({1, 0, 0}))));
    const auto render = [&](RenderItem item) {
        return renderer.render(std::array{RenderItem{square}, item}, {}, 8, 8);
    };
    EXPECT_TRUE(refused(renderer.render({}, {}, 0, 8), ErrorCode::range, "width"));
    EXPECT_TRUE(refused(renderer.render({}, {}, 8, max_picture_size + 1), ErrorCode::range, "height"));
    EXPECT_TRUE(refused(renderer.render({}, {.position = {}}, 8, 8), ErrorCode::range, "camera.target"));
    EXPECT_TRUE(refused(renderer.render({}, {.position = {nan, 0, 0}}, 8, 8), ErrorCode::range, "camera.position"));
    EXPECT_TRUE(refused(renderer.render({}, {.fov = 60}, 8, 8), ErrorCode::range, "camera.fov"));
    EXPECT_TRUE(refused(render({}), ErrorCode::invalid_mesh, "items[1].model"));
    EXPECT_TRUE(refused(render({square, placed({0, nan, 0})}), ErrorCode::range, "items[1].transform"));
    EXPECT_TRUE(refused(render({square, {}, Color{nan, 0, 0}}), ErrorCode::range, "items[1].tint"));
    EXPECT_EQ(pixel_at(picture(renderer, {{square}}), {}), red);
}

TEST(Pictures, broken_models_are_refused_and_empty_ones_draw_nothing) {
    Renderer renderer = software_renderer();
    const auto add = [&](auto change) {
        const auto model = square_of(matte());
        change(*model);
        return renderer.add(model);
    };
    const auto short_image = std::make_shared<Image>(Image{2, 2, {1, 2, 3, 4}});
    EXPECT_TRUE(refused(renderer.add(nullptr), ErrorCode::model, "null"));
    EXPECT_TRUE(refused(add([](Model& m) { m.meshes[0].indices[1] = 4; }), ErrorCode::model, "indices"));
    EXPECT_TRUE(refused(add([](Model& m) { m.meshes[0].normals.clear(); }), ErrorCode::model, "normals"));
    EXPECT_TRUE(refused(add([&](Model& m) { m.materials[0].normal_texture.image = short_image; }), ErrorCode::model,
                        "normalTexture"));
    EXPECT_EQ(renderer.stats().models, 0U);

    const ModelId no_vertices = must(add([](Model& m) { m.meshes[0] = {}; }));
    const ModelId no_nodes = must(add([](Model& m) { m = {}; }));
    EXPECT_EQ(picture(renderer, {{no_vertices}, {no_nodes}}), picture(renderer, {}));
}

TEST(PicturesRealData, cars_show_their_paint_when_framed) {
    REQUIRE_REAL_DATA();
    Renderer renderer = software_renderer();
    // All three are red or orange, one of them by a texture. The sky is neither.
    for (const char* name :
         {"car-concept-quantized.glb", "muscle-car-draco.glb", "kenney-racing/vehicle-truck-red.glb"}) {
        const ModelId car = must(renderer.add(std::make_shared<Model>(must(load_model(data_path("models") / name)))));
        const Image image = picture(renderer, {{car}}, framing(must(renderer.bounds(car)), {1, 0.6f, 1}, 1));
        std::uint32_t painted = 0;
        for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
            painted += image.pixels[i] > image.pixels[i + 2] + 40 ? 1 : 0;
        }
        EXPECT_GT(painted, side * side / 20) << name;
    }
}

} // namespace
} // namespace crumple::test
