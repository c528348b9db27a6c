#include "render/pictures.hpp"

namespace crumple::test {
namespace {

/// Half of full light, as an sRGB byte.
constexpr int half_light = 188;

Texture texture_of(std::uint32_t width, std::vector<std::uint8_t> pixels) {
    const auto height = static_cast<std::uint32_t>(pixels.size() / 4 / width);
    return {.image = std::make_shared<Image>(Image{width, height, std::move(pixels)}), .nearest = true};
}

class Materials : public testing::Test {
public:
    RenderItem sheet(const Material& material, float z = 0) {
        return {must(renderer.add(square_of(material))), placed({0, 0, z})};
    }
    Rgb middle_of(const std::vector<RenderItem>& items) { return pixel_at(picture(renderer, items), {}); }

    Renderer renderer = software_renderer({0.6f, 0.6f, 0.5f});
};

TEST_F(Materials, texture_keeps_its_bytes_and_has_its_first_row_at_the_top) {
    Material material = unlit({});
    material.base_color_texture = texture_of(2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 40, 120, 200, 255});
    const Image image = picture(renderer, {sheet(material)});
    EXPECT_EQ(pixel_at(image, {-0.5f, 0.5f, 0}), red);
    EXPECT_EQ(pixel_at(image, {0.5f, 0.5f, 0}), green);
    EXPECT_EQ(pixel_at(image, {-0.5f, -0.5f, 0}), blue);
    EXPECT_TRUE(near(pixel_at(image, {0.5f, -0.5f, 0}), {40, 120, 200}, 1));

    material.base_color_texture.offset = {0.5f, 0};
    EXPECT_EQ(pixel_at(picture(renderer, {sheet(material)}), {0.5f, 0.5f, 0}), red);
    material.base_color_texture.wrap_u = Wrap::clamp;
    EXPECT_EQ(pixel_at(picture(renderer, {sheet(material)}), {0.5f, 0.5f, 0}), green);
}

TEST_F(Materials, fine_stripes_blend_to_half_the_light) {
    Material material = unlit({});
    material.base_color_texture = texture_of(2, {0, 0, 0, 255, 255, 255, 255, 255});
    material.base_color_texture.scale = {333, 1};
    const Image image = picture(renderer, {sheet(material)});
    for (const float x : {-0.7f, -0.2f, 0.1f, 0.55f}) {
        EXPECT_TRUE(near(pixel_at(image, {x, 0, 0}), {half_light, half_light, half_light}, 1));
    }
}

TEST_F(Materials, factor_vertex_colour_and_tint_multiply_unless_the_material_takes_no_tint) {
    for (const bool tinted : {true, false}) {
        const auto model = square_of(unlit({0.5f, 1, 1}));
        model->meshes[0].colors.assign(4, {1, 0.5f, 1});
        model->materials[0].tinted = tinted;
        EXPECT_TRUE(near(middle_of({{must(renderer.add(model)), {}, Color{1, 1, 0.5f}}}),
                         {half_light, half_light, tinted ? half_light : 255}, 1));
    }
}

TEST_F(Materials, alpha_is_ignored_cut_out_or_blended_as_the_mode_says) {
    const RenderItem backdrop = sheet(unlit({0, 0, 1}), -1);
    Material material = unlit({1, 0, 0, 0.5f});
    EXPECT_EQ(middle_of({sheet(material), backdrop}), red);
    material.alpha_mode = AlphaMode::mask;
    material.alpha_cutoff = 0.4f;
    EXPECT_EQ(middle_of({sheet(material), backdrop}), red);
    material.alpha_cutoff = 0.6f;
    EXPECT_EQ(middle_of({sheet(material), backdrop}), blue);
    material.alpha_mode = AlphaMode::blend;
    EXPECT_TRUE(near(middle_of({sheet(material), backdrop}), {half_light, 0, half_light}, 1));
}

TEST_F(Materials, blended_sheets_go_from_far_to_near_in_whatever_order_they_come) {
    const auto veil = [&](Color color, float z) {
        return sheet({.base_color = color, .alpha_mode = AlphaMode::blend, .unlit = true}, z);
    };
    const RenderItem front = veil({1, 0, 0, 0.5f}, 1);
    const RenderItem back = veil({0, 1, 0, 0.5f}, 0);
    const RenderItem black = sheet(unlit({0, 0, 0}), -1);
    EXPECT_TRUE(near(middle_of({front, back, black}), {half_light, 137, 0}, 1));
    EXPECT_TRUE(near(middle_of({black, back, front}), {half_light, 137, 0}, 1));
}

TEST_F(Materials, glass_shows_what_is_behind_it_in_its_own_colour) {
    Material glass{.metallic = 0, .roughness = 0, .transmission = 1};
    // Head on, glass mirrors 4% of the light, and 96% is 250 in sRGB.
    const Rgb clear = middle_of({sheet(glass), sheet(unlit({0, 1, 0}), -1)});
    EXPECT_GE(clear.g, 248);
    EXPECT_LT(clear.r, 56);
    glass.base_color = {1, 0, 0};
    const Rgb coloured = middle_of({sheet(glass), sheet(unlit({}), -1)});
    EXPECT_GE(coloured.r, 248);
    EXPECT_LT(coloured.g, 56);
}

TEST_F(Materials, holes_and_glass_let_the_sun_through) {
    const RenderItem wall = sheet(matte());
    const auto behind = [&](const Material& material) {
        return middle_of({wall, {sheet(material).model, placed({6, 6, 5})}}).g;
    };
    const int lit = middle_of({wall}).g;
    EXPECT_LT(behind(matte()), lit - 30);
    EXPECT_EQ(behind({.base_color = {1, 1, 1, 0}, .alpha_mode = AlphaMode::mask}), lit);
    EXPECT_EQ(behind({.metallic = 0, .transmission = 1}), lit);
}

TEST_F(Materials, normal_map_shades_like_the_normal_it_stands_for_with_or_without_tangents) {
    for (const Vec3 normal : {Vec3{0.6f, 0, 0.8f}, {0, 0.6f, 0.8f}, {0, -0.6f, 0.8f}}) {
        const Quat turn = rotation_about(normalized(cross({0, 0, 1}, normal)), std::acos(normal.z));
        const Rgb expected = middle_of({{sheet(matte()).model, to_affine({{}, turn})}});

        const auto byte = [](float value) { return static_cast<std::uint8_t>(std::lround(127.5f * (value + 1))); };
        Material material = matte();
        material.normal_texture = texture_of(1, {byte(normal.x), byte(normal.y), byte(normal.z), 255});
        const auto with_tangents = square_of(material);
        with_tangents->meshes[0].tangents.assign(4, {1, 0, 0, 1});
        const Rgb mapped = middle_of({sheet(material)});
        EXPECT_TRUE(near(mapped, middle_of({{must(renderer.add(with_tangents))}}), 1)) << normal;
        EXPECT_TRUE(near(mapped, expected, 2)) << normal;
    }
}

TEST_F(Materials, other_textures_act_like_their_factors) {
    Material metal{.base_color = {0.9f, 0.5f, 0.1f}, .metallic = 1, .roughness = 1};
    metal.metallic_roughness_texture = texture_of(1, {0, 255, 0, 255});
    EXPECT_TRUE(near(middle_of({sheet(metal)}), middle_of({sheet(matte(metal.base_color))}), 1));

    Material lamp = matte({0, 0, 0});
    lamp.emissive = {0.5f, 0, 0};
    const Rgb glowing = middle_of({sheet(lamp)});
    EXPECT_NEAR(glowing.r, half_light, 8);
    lamp.emissive = {0.5f, 0.5f, 0.5f};
    lamp.emissive_texture = texture_of(1, {255, 0, 0, 255});
    EXPECT_TRUE(near(middle_of({sheet(lamp)}), glowing, 1));

    Material enclosed = matte();
    enclosed.occlusion_texture = texture_of(1, {0, 255, 255, 255});
    EXPECT_LT(middle_of({sheet(enclosed)}).g, middle_of({sheet(matte())}).g - 30);
    Material half = matte();
    half.occlusion_texture = texture_of(1, {128, 255, 255, 255});
    enclosed.occlusion_strength = 0.5f;
    EXPECT_TRUE(near(middle_of({sheet(enclosed)}), middle_of({sheet(half)}), 1));
    enclosed.occlusion_strength = 0;
    EXPECT_TRUE(near(middle_of({sheet(enclosed)}), middle_of({sheet(matte())}), 1));
}

TEST_F(Materials, bare_white_emission_is_a_lamp_unless_many_materials_have_it) {
    Material white = matte({0, 0, 0});
    white.emissive = {1, 1, 1};
    for (const std::size_t count : {2U, 3U}) {
        const auto model = square_of(white);
        model->materials.assign(count, white);
        EXPECT_EQ(middle_of({{must(renderer.add(model))}}).g > 200, count == 2);
    }
    white.name = "HeadLight";
    const auto lamps = square_of(white);
    lamps->materials.assign(4, white);
    EXPECT_GT(middle_of({{must(renderer.add(lamps))}}).g, 200);
}

} // namespace
} // namespace crumple::test
