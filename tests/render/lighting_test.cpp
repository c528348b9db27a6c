#include "render/pictures.hpp"

namespace crumple::test {
namespace {

RenderItem floor_of(Renderer& renderer) {
    return {must(renderer.add(builtin("cube", matte()))), placed({0, -0.5f, 0}, {2000, 1, 2000})};
}

TEST(Lighting, shadow_falls_where_the_sun_projects_it_on_a_huge_floor) {
    // The sun is at 45°, so a slab 3 m up shades a patch 3 m to the side.
    Renderer renderer = software_renderer({1, 1, 0});
    const RenderItem floor = floor_of(renderer);
    const Vec3 patch{700, 0, -300};
    const RenderItem slab{floor.model, placed(patch + Vec3{3, 3, 0}, {1, 0.01f, 1})};
    const Camera above{.position = patch + Vec3{0, 10, 0}, .target = patch, .up = {0, 0, 1}, .fov = head_on.fov};
    const Image open = picture(renderer, {floor}, above);
    const Image shaded = picture(renderer, {floor, slab}, above);
    EXPECT_EQ(renderer.stats().meshes_drawn, 1U) << "the slab itself is out of view";

    for (const Vec3 way : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const Vec3 inside = patch + 0.42f * way;
        const Vec3 outside = patch + 0.58f * way;
        EXPECT_LT(pixel_at(shaded, inside, above).g, pixel_at(open, inside, above).g - 50) << way;
        EXPECT_EQ(pixel_at(shaded, outside, above), pixel_at(open, outside, above)) << way;
    }
}

TEST(Lighting, shadows_reach_well_beyond_the_target) {
    Renderer renderer = software_renderer({1, 1, 0});
    const RenderItem floor = floor_of(renderer);
    const Camera camera{.position = {0, 4, 5}, .target = {0, 3, 0}};
    const Image open = picture(renderer, {floor}, camera);
    for (const float z : {-8.0f, -20.0f, -45.0f}) {
        const RenderItem slab{floor.model, placed({30, 30, z}, {4, 0.1f, -0.6f * z})};
        EXPECT_LT(pixel_at(picture(renderer, {floor, slab}, camera), {0, 0, z}, camera).g,
                  pixel_at(open, {0, 0, z}, camera).g - 25)
            << z;
    }
}

TEST(Lighting, flat_floor_does_not_shade_itself_under_any_sun) {
    for (const Vec3 sun : {Vec3{0, 1, 0}, {1, 1, 0.3f}, {1, 0.15f, 0}}) {
        Renderer renderer = software_renderer(sun);
        const Image image = picture(renderer, {floor_of(renderer)}, {.position = {3, 4, 5}, .fov = 0.3f});
        for (std::uint32_t i = 0; i < side * side; ++i) {
            ASSERT_TRUE(near(pixel(image, i % side, i / side), pixel(image, side / 2, side / 2), 3)) << sun;
        }
    }
}

TEST(Lighting, corner_in_the_shade_is_darker_than_open_shade) {
    Renderer renderer = software_renderer({0, -1, 0});
    const RenderItem floor = floor_of(renderer);
    const Camera camera{.position = {0, 4, 5}};
    const Image image = picture(renderer, {floor, {floor.model, placed({0, 1, -0.5f}, {8, 2, 1})}}, camera);
    EXPECT_LT(pixel_at(image, {0, 0, 0.06f}, camera).g, pixel_at(image, {0, 0, 2}, camera).g - 15);
}

TEST(Lighting, mirrored_sphere_is_lit_like_the_plain_one) {
    Renderer renderer = software_renderer({1, 0.3f, 0.5f});
    const auto mirrored_node = builtin("sphere", matte());
    mirrored_node->nodes[0].transform = placed({}, {-1, 1, 1});
    const ModelId plain = must(renderer.add(builtin("sphere", matte())));
    const ModelId mirrored = must(renderer.add(mirrored_node));
    const Image expected = picture(renderer, {{plain, placed({}, splat(3))}});
    EXPECT_GT(pixel_at(expected, {1, 0, 0}).g, pixel_at(expected, {-1, 0, 0}).g + 40);

    for (const RenderItem& item :
         {RenderItem{plain, placed({}, {-3, 3, 3})}, RenderItem{mirrored, placed({}, splat(3))},
          RenderItem{mirrored, placed({}, {3, -3, 3})}}) {
        const Image image = picture(renderer, {item});
        for (const Vec3 point : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0.3f, -1, 0}}) {
            EXPECT_TRUE(near(pixel_at(image, point), pixel_at(expected, point), 2)) << point;
        }
    }
}

TEST(Lighting, back_of_a_double_sided_sheet_is_lit_like_its_front_and_otherwise_unseen) {
    Renderer renderer = software_renderer();
    Material both = matte();
    both.double_sided = true;
    const ModelId two_sided = must(renderer.add(square_of(both)));
    const ModelId one_sided = must(renderer.add(square_of(matte())));
    const Affine turned = placed({}, {-1, 1, -1});
    EXPECT_EQ(picture(renderer, {{one_sided, turned}}), picture(renderer, {}));
    EXPECT_TRUE(near(pixel_at(picture(renderer, {{two_sided, turned}}), {}),
                     pixel_at(picture(renderer, {{one_sided}}), {}), 1));
}

TEST(Lighting, mirror_shows_blue_sky_above_and_dark_ground_below) {
    Renderer renderer = software_renderer({1, 0.1f, 0});
    const Image image =
        picture(renderer, {{must(renderer.add(builtin("sphere", {.roughness = 0}))), placed({}, splat(3))}});
    const Rgb sky = pixel_at(image, {0, 0.8f, 0});
    EXPECT_GT(sky.b, sky.r + 20);
    EXPECT_GT(sky.b, pixel_at(image, {0, -0.8f, 0}).b + 60);
}

TEST(Lighting, floor_fades_into_the_sky_at_the_horizon) {
    Renderer renderer = software_renderer();
    const Camera camera{.position = {0, 30, 10}, .target = {0, 30, 0}};
    const Image image = picture(renderer, {floor_of(renderer)}, camera);
    const Rgb sky = pixel(image, side / 2, side / 2);
    EXPECT_TRUE(near(pixel_at(image, {0, 0, -800}, camera), sky, 8));
    EXPECT_FALSE(near(pixel_at(image, {0, 0, -95}, camera), sky, 16));
}

TEST(Lighting, paving_stays_fixed_in_the_world_with_a_joint_every_two_metres) {
    Renderer renderer = software_renderer();
    RenderItem floor = floor_of(renderer);
    floor.paved = true;
    floor.transform.origin.x = 0.7f;
    const Camera above{.position = {2, 2, 1}, .target = {2, 0, 1}, .up = {0, 0, 1}, .fov = 0.3f};
    const Image image = picture(renderer, {floor}, above);
    EXPECT_LT(pixel_at(image, {2, 0, 1}, above).g, pixel_at(image, {2.1f, 0, 1}, above).g - 15);
    EXPECT_LT(pixel_at(image, {2, 0, 1}, above).g, pixel_at(image, {1.9f, 0, 1}, above).g - 15);
}

} // namespace
} // namespace crumple::test
