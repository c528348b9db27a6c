// The water as a mesh: a grid that is even in the middle, and whose cells then grow until it reaches the horizon.
#include "world/view/water_mesh.hpp"

#include "assets/baking.hpp"
#include "assets/normals.hpp"
#include "core/elementary.hpp"

namespace crumple::world {
namespace {

constexpr int half_lines = 96;
constexpr int even_lines = 60;
constexpr float growth = 1.2f;

/// The distances of the grid's lines from its middle, in cells.
std::vector<float> grid_lines() {
    std::vector<float> lines{0};
    float gap = 1;
    for (int i = 1; i <= half_lines; ++i) {
        gap *= i > even_lines ? growth : 1;
        lines.push_back(lines.back() + gap);
        lines.insert(lines.begin(), -lines.back());
    }
    return lines;
}

/// A wave fades out where the grid is too coarse for it.
float shown_height(const vessel::Sea& sea, float x, float z, float gap) {
    if (sea.surface != nullptr) {
        return sea.height(x, z);
    }
    float height = sea.level;
    for (const vessel::Sinusoid& sinusoid : sea.sinusoids) {
        const float cells = 2 * pi / (length({sinusoid.kx, 0, sinusoid.kz}) * gap);
        height += std::clamp(cells / 2 - 1, 0.0f, 1.0f) * sinusoid.amplitude * math::sin(phase_at(sinusoid, x, z));
    }
    return height;
}

std::shared_ptr<const Model> surface_model(const vessel::Sea& sea, std::span<const float> lines, Vec3 middle,
                                           float cell) {
    const auto count = static_cast<std::uint32_t>(lines.size());
    const auto gap = [&](std::uint32_t i) { return i == 0 ? lines[1] - lines[0] : lines[i] - lines[i - 1]; };
    Mesh mesh;
    for (std::uint32_t row = 0; row < count; ++row) {
        for (std::uint32_t column = 0; column < count; ++column) {
            const float x = lines[column] * cell;
            const float z = lines[row] * cell;
            const float height = shown_height(sea, middle.x + x, middle.z + z, std::max(gap(row), gap(column)) * cell);
            mesh.positions.push_back({x, height - middle.y, z});
            if (const std::uint32_t i = row * count + column; row > 0 && column > 0) {
                mesh.indices.insert(mesh.indices.end(), {i, i - count, i - count - 1, i, i - count - 1, i - 1});
            }
        }
    }
    mesh.normals = assets::unit_normals(mesh);
    mesh.bounds = assets::bounds_of(mesh.positions);
    const Material water{.name = "Water",
                         .base_color{0.012f, 0.085f, 0.12f, 0.86f},
                         .metallic = 0,
                         .roughness = 0.18f,
                         .alpha_mode = AlphaMode::blend,
                         .double_sided = true};
    return std::make_shared<const Model>(Model{{{.name = "Water", .meshes{0}}}, {std::move(mesh)}, {water}});
}

} // namespace

Drawable water_drawable(const vessel::Sea& sea, const physics::Scene& scene) {
    Bounds busy;
    for (const physics::BodyId body : scene.moving_bodies()) {
        busy = merged(busy, scene.bounds(body));
    }
    busy = is_empty(busy) ? box_around({}, splat(10)) : busy;
    const float cell = std::max({half_extents(busy).x, half_extents(busy).z, 10.0f}) * 2 / even_lines;
    const Vec3 middle{std::round(center(busy).x / cell) * cell, sea.level, std::round(center(busy).z / cell) * cell};

    static const std::vector<float> lines = grid_lines();
    static const std::shared_ptr<const Model> calm = surface_model({}, std::array{lines.front(), lines.back()}, {}, 1);
    return {.model = sea.is_flat() ? calm : surface_model(sea, lines, middle, cell),
            .transform = to_affine({middle}, splat(sea.is_flat() ? cell : 1)),
            .scenery = true,
            .water = true};
}

} // namespace crumple::world
