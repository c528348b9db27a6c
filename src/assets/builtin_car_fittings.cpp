#include "assets/builtin_car.hpp"

namespace crumple::assets::car {
namespace {

struct GridPoint {
    int column = 0, row = 0;
};

/// A shut line along the edges of a grid, from corner to corner.
void trace(ModelBuilder& builder, const SurfacePatch& grid, std::initializer_list<GridPoint> corners) {
    Line points;
    Line normals;
    GridPoint at = *corners.begin();
    const auto visit = [&] {
        points.push_back(grid.at(at.column, at.row));
        normals.push_back(grid.normal(at.column, at.row));
    };
    visit();
    for (const GridPoint corner : corners) {
        while (at.column != corner.column || at.row != corner.row) {
            at.column += std::clamp(corner.column - at.column, -1, 1);
            at.row += std::clamp(corner.row - at.row, -1, 1);
            visit();
        }
    }
    add_shut_line(builder, points, normals, body);
}

/// A patch that floats just off the wall, between two corners given as fractional (column, row).
void add_patch(ModelBuilder& builder, const SurfacePatch& wall, Vec2 from, Vec2 to, float lift, FaceStyle finish) {
    const int steps = static_cast<int>(std::ceil(to.x - from.x));
    Line lower;
    Line upper;
    for (int step = 0; step <= steps; ++step) {
        const float at = mix(from.x, to.x, static_cast<float>(step) / static_cast<float>(steps));
        lower.push_back(wall.above(at, from.y, lift));
        upper.push_back(wall.above(at, to.y, lift));
    }
    builder.strip(lower, upper, finish);
}

void add_handle(ModelBuilder& builder, const SurfacePatch& wall, float at) {
    constexpr std::array<Vec2, 4> profile{{{0, -1}, {1, -0.75f}, {1, 0.75f}, {0, 1}}};
    const Affine place{{0.016f, 0, 0}, {0, 0.002f, -0.09f}, {0, 0.014f, 0}, wall.above(at, 7.35f, 0.006f)};
    builder.lathe(profile, 4, place, builder.finish(body, chrome));
}

void add_mirror(ModelBuilder& builder, const SurfacePatch& wall) {
    const Vec3 root = wall.at(column::front_door + 1, belt_row);
    const Affine housing{
        {0.092f, 0.008f, -0.02f}, {0.012f, 0, 0.06f}, {0, -0.056f, 0}, root + Vec3{0.11f, 0.055f, -0.075f}};
    builder.lathe(std::array<Vec2, 4>{{{0.92f, 0}, {1, 0.35f}, {0.68f, 0.85f}, {0, 1.05f}}}, 10, housing,
                  builder.finish(mirror_left, paint));
    builder.lathe(std::array<Vec2, 2>{{{0, 0}, {0.92f, 0}}}, 10, housing, builder.finish(mirror_left, chrome));
    const Affine stalk{{0, 0.014f, 0}, {0.11f, 0.04f, -0.02f}, {0, 0, -0.03f}, root + Vec3{-0.01f, -0.015f, -0.03f}};
    builder.lathe(std::array<Vec2, 2>{{{1.2f, 0}, {0.9f, 1}}}, 4, stalk, builder.finish(mirror_left, trim));
}

} // namespace

void add_shut_line(ModelBuilder& builder, const Line& points, const Line& normals, Part part) {
    constexpr float width = 0.008f;
    constexpr float lift = 0.0012f;
    Line raised;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec3 along = points[std::min(i + 1, points.size() - 1)] - points[std::max<std::size_t>(i, 1) - 1];
        raised.push_back(points[i] + normalized(cross(normals[i], along)) * width + normals[i] * lift);
        if (points[i].x == 0) {
            raised.back().x = 0;
        }
    }
    builder.strip(points, raised, builder.finish(part, underside));
}

void add_fittings(ModelBuilder& builder, const Shape& shape) {
    const SurfacePatch& wall = shape.wall;
    trace(builder, wall, {{column::front_door, 1}, {column::front_door, belt_row}});
    trace(builder, wall, {{column::b_pillar, 1}, {column::b_pillar, belt_row}});
    trace(builder, wall, {{48, 7}, {48, rear_bumper_rows}, {column::last, rear_bumper_rows}});
    trace(builder, shape.top, {{column::nose_corner, 1}, {column::cowl, 1}});
    trace(builder, shape.top, {{column::deck, 2}, {column::tail_corner, 2}});
    trace(builder, wall, {{0, belt_row}, {column::nose_corner - 1, belt_row}});

    for (const float row : {6.3f, 6.85f, 7.6f}) {
        add_patch(builder, wall, {0, row}, {3.9f, row + (row < 7 ? 0.11f : 0.17f)}, -0.006f,
                  builder.finish(body, chrome));
    }
    for (const float at : {5.1f, 6.3f, 7.5f}) {
        add_patch(builder, wall, {at, 7.25f}, {at + 0.75f, 7.7f}, 0.003f, builder.finish(body, headlight));
    }
    for (const float at : {43.0f, 44.5f, 46.0f}) {
        add_patch(builder, wall, {at, 7.3f}, {at + 1, 7.7f}, 0.004f, builder.finish(body, taillight));
    }
    add_patch(builder, wall, {0, 4.15f}, {2.2f, 5.75f}, 0.0115f, builder.finish(bumper_front, plate));
    add_patch(builder, wall, {49.6f, 5.9f}, {column::last, 6.75f}, 0.008f, builder.finish(body, plate));
    add_patch(builder, wall, {46, 0.45f}, {47.8f, 0.85f}, 0.008f, builder.finish(bumper_rear, chrome));

    add_handle(builder, wall, column::b_pillar - 1.3f);
    add_handle(builder, wall, column::rear_arch + 0.6f);
    add_mirror(builder, wall);
}

} // namespace crumple::assets::car
