// Small scenes, and ways to read the pictures of them.
#pragma once

#include "support/expect.hpp"

#include <crumple/render.hpp>

namespace crumple::test {

inline constexpr std::uint32_t side = 96; ///< Of every test picture, in pixels.

/// Sees x and y from -2 to 2 in the plane z = 0, with +X to the right.
inline constexpr Camera head_on{.position = {0, 0, 10}, .fov = 0.39479112f};

struct Rgb {
    int r = 0, g = 0, b = 0;
    bool operator==(const Rgb&) const = default;
};

std::ostream& operator<<(std::ostream& out, Rgb color);
testing::AssertionResult near(Rgb actual, Rgb expected, int tolerance);

Rgb pixel(const Image& image, std::uint32_t x, std::uint32_t y);
/// Where a pinhole camera shows a point of the world.
Rgb pixel_at(const Image& image, Vec3 point, const Camera& camera = head_on);

/// The box in the picture, from 0 to 1 in x and y, around all pixels of exactly one colour.
Bounds extent_of(const Image& image, Rgb color);

Material unlit(Color color);
Material matte(Color color = {0.5f, 0.5f, 0.5f});

/// A square from -1 to 1 that faces +Z, with texture coordinates that run right and down.
std::shared_ptr<Model> square_of(const Material& material);
std::shared_ptr<Model> builtin(const std::string& name, const Material& material);

Affine placed(Vec3 position, Vec3 scale = {1, 1, 1});

Renderer software_renderer(Vec3 sun = {0, 0.6f, 0.8f});
Image picture(Renderer& renderer, const std::vector<RenderItem>& items, const Camera& camera = head_on);

inline constexpr Rgb red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

} // namespace crumple::test
