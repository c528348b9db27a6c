#include "assets/gltf/specular_glossiness.hpp"

#include "assets/image.hpp"
#include "core/vector.hpp"

#include <algorithm>

namespace crumple::assets::gltf {
namespace {

using Texel = std::array<std::uint8_t, 4>;

/// Perceived brightness.
float brightness(Vec3 light) { return std::sqrt(dot({0.299f, 0.587f, 0.114f}, scaled(light, light))); }

bool is_dielectric(Vec3 specular) { return std::max({specular.x, specular.y, specular.z}) <= dielectric_specular; }

struct Reflectance {
    Vec3 base_color;
    float metallic = 0;
};

/// With f the dielectric's specular, a base colour c and a metalness m give a diffuse of c (1 − f) (1 − m) and a
/// specular of f (1 − m) + c m. Taking c out leaves a quadratic in m.
Reflectance reflectance(Vec3 diffuse, Vec3 specular) {
    constexpr float f = dielectric_specular;
    if (is_dielectric(specular)) {
        return {diffuse, 0};
    }
    const Vec3 by_diffuse = diffuse * ((1 - std::max({specular.x, specular.y, specular.z})) / (1 - f)); // c (1 − m)
    const float b = brightness(by_diffuse) + brightness(specular) - 2 * f;
    const float excess = brightness(specular) - f;
    const float m = excess > 0 ? std::clamp((std::sqrt(b * b + 4 * f * excess) - b) / (2 * f), 0.0f, 1.0f) : 0;
    const Vec3 by_specular = specular - splat(f * (1 - m)); // c m
    return {clamp(by_diffuse + by_specular, {}, splat(1)), m};
}

Vec3 rgb_of(Color color) { return {color.r, color.g, color.b}; }

Vec3 light_of(Texel texel) {
    const auto& levels = srgb_levels();
    return {levels[texel[0]], levels[texel[1]], levels[texel[2]]};
}

std::uint8_t srgb_byte(float light) {
    const auto& levels = srgb_levels();
    const float* const above = std::lower_bound(&levels[1], &levels.back(), light);
    return static_cast<std::uint8_t>(above - levels.data() - (light - above[-1] < *above - light ? 1 : 0));
}

std::uint8_t linear_byte(float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); }

/// With no pixels, and none wide where the factors are enough.
Image converted_size(const SpecularGlossiness& source) {
    Image size;
    if (source.specular_texture.image || !is_dielectric(source.specular)) {
        for (const Image* image : {source.diffuse_texture.image.get(), source.specular_texture.image.get()}) {
            if (image != nullptr) {
                size = {std::max(size.width, image->width), std::max(size.height, image->height)};
            }
        }
    }
    return size;
}

/// What a texture has at a place in an image of another size. White if there is none.
Texel texel_at(const Texture& texture, std::size_t x, std::size_t y, const Image& size) {
    Texel texel{255, 255, 255, 255};
    if (const Image* image = texture.image.get()) {
        const std::size_t pixel = y * image->height / size.height * image->width + x * image->width / size.width;
        std::copy_n(&image->pixels[4 * pixel], 4, texel.begin());
    }
    return texel;
}

/// The base colour's texel, and the metallic-roughness one.
std::array<Texel, 2> converted_texels(const SpecularGlossiness& source, Texel diffuse, Texel specular) {
    const auto [color, metallic] =
        reflectance(scaled(rgb_of(source.diffuse), light_of(diffuse)), scaled(source.specular, light_of(specular)));
    const float roughness = 1 - source.glossiness * static_cast<float>(specular[3]) / 255;
    return {Texel{srgb_byte(color.x), srgb_byte(color.y), srgb_byte(color.z), diffuse[3]},
            Texel{255, linear_byte(roughness), linear_byte(metallic), 255}};
}

void convert_textures(const SpecularGlossiness& source, const Image& size, Material& material) {
    const std::array images{std::make_shared<Image>(size), std::make_shared<Image>(size)};
    for (const auto& image : images) {
        image->pixels.resize(std::size_t{4} * size.width * size.height);
    }
    for (std::size_t y = 0; y < size.height; ++y) {
        for (std::size_t x = 0; x < size.width; ++x) {
            const std::array texels = converted_texels(source, texel_at(source.diffuse_texture, x, y, size),
                                                       texel_at(source.specular_texture, x, y, size));
            for (std::size_t i = 0; i < images.size(); ++i) {
                std::ranges::copy(texels[i], &images[i]->pixels[4 * (y * size.width + x)]);
            }
        }
    }
    material.base_color = {1, 1, 1, source.diffuse.a};
    material.metallic = material.roughness = 1;
    material.base_color_texture = material.metallic_roughness_texture =
        source.diffuse_texture.image ? source.diffuse_texture : source.specular_texture;
    material.base_color_texture.image = images[0];
    material.metallic_roughness_texture.image = images[1];
}

} // namespace

std::uint64_t converted_pixels(const SpecularGlossiness& source) {
    const Image size = converted_size(source);
    return std::uint64_t{2} * size.width * size.height;
}

void convert(const SpecularGlossiness& source, Material& material) {
    if (const Image size = converted_size(source); size.width > 0) {
        convert_textures(source, size, material);
        return;
    }
    const auto [color, metallic] = reflectance(rgb_of(source.diffuse), source.specular);
    material.base_color = {color.x, color.y, color.z, source.diffuse.a};
    material.metallic = metallic;
    material.roughness = 1 - source.glossiness;
    material.base_color_texture = source.diffuse_texture;
}

} // namespace crumple::assets::gltf
