#include "render/pictures.hpp"

namespace crumple::test {

std::ostream& operator<<(std::ostream& out, Rgb color) {
    return out << '(' << color.r << ", " << color.g << ", " << color.b << ')';
}

testing::AssertionResult near(Rgb actual, Rgb expected, int tolerance) {
    const int error =
        std::max({std::abs(actual.r - expected.r), std::abs(actual.g - expected.g), std::abs(actual.b - expected.b)});
    return testing::AssertionResult(error <= tolerance) << actual << " is " << error << " from " << expected;
}

Rgb pixel(const Image& image, std::uint32_t x, std::uint32_t y) {
    const std::size_t first = 4 * (std::size_t{y} * image.width + x);
    return {image.pixels.at(first), image.pixels.at(first + 1), image.pixels.at(first + 2)};
}

Rgb pixel_at(const Image& image, Vec3 point, const Camera& camera) {
    const Vec3 forward = normalized(camera.target - camera.position);
    const Vec3 right = normalized(cross(forward, camera.up));
    const Vec3 offset = point - camera.position;
    const float scale = static_cast<float>(image.height) / (2 * std::tan(camera.fov / 2) * dot(offset, forward));
    const float x = static_cast<float>(image.width) / 2 + scale * dot(offset, right);
    const float y = static_cast<float>(image.height) / 2 - scale * dot(offset, cross(right, forward));
    return pixel(image, static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y));
}

Bounds extent_of(const Image& image, Rgb color) {
    const Vec3 size{1 / static_cast<float>(image.width), 1 / static_cast<float>(image.height), 0};
    Bounds extent;
    for (std::uint32_t y = 0; y < image.height; ++y) {
        for (std::uint32_t x = 0; x < image.width; ++x) {
            if (pixel(image, x, y) == color) {
                const Vec3 corner = scaled({static_cast<float>(x), static_cast<float>(y), 0}, size);
                extent = merged(extent, Bounds{corner, corner + size});
            }
        }
    }
    return extent;
}

Material unlit(Color color) { return {.base_color = color, .unlit = true}; }
Material matte(Color color) { return {.base_color = color, .metallic = 0}; }

std::shared_ptr<Model> square_of(const Material& material) {
    const Mesh mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                    .normals = std::vector(4, Vec3{0, 0, 1}),
                    .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                    .indices = {0, 1, 2, 0, 2, 3}};
    return std::make_shared<Model>(Model{.nodes = {{.meshes = {0}}}, .meshes = {mesh}, .materials = {material}});
}

std::shared_ptr<Model> builtin(const std::string& name, const Material& material) {
    auto model = std::make_shared<Model>(must(load_model("builtin:" + name)));
    std::ranges::fill(model->materials, material);
    return model;
}

Affine placed(Vec3 position, Vec3 scale) { return to_affine({position}, scale); }

Renderer software_renderer(Vec3 sun) { return must(Renderer::create({.software = true, .sun = sun})); }

Image picture(Renderer& renderer, const std::vector<RenderItem>& items, const Camera& camera) {
    return must(renderer.render(items, camera, side, side));
}

} // namespace crumple::test
