#include "assets/builtin/car.hpp"

namespace crumple::assets::car {
namespace {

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

void add_handle(ModelBuilder& builder, const SurfacePatch& wall, float at, Part door) {
    constexpr std::array<Vec2, 4> profile{{{0, -1}, {1, -0.75f}, {1, 0.75f}, {0, 1}}};
    const Affine place{{0.016f, 0, 0}, {0, 0.002f, -0.09f}, {0, 0.014f, 0}, wall.above(at, 7.35f, 0.006f)};
    builder.lathe(profile, 4, place, builder.finish(door, chrome));
}

void add_mirror(ModelBuilder& builder, const SurfacePatch& wall) {
    const Vec3 root = wall.at(column::front_door + 1, belt_row);
    // The shell is square at the glass, and rounds off towards the front.
    constexpr std::array<Vec2, 8> outline{
        {{-1, -0.6f}, {-0.8f, -1}, {0.6f, -0.85f}, {1, -0.35f}, {1, 0.6f}, {0.75f, 1}, {-0.7f, 0.85f}, {-1, 0.45f}}};
    const auto ring = [&](float size, float forwards) {
        Line points;
        for (std::size_t i = 0; i <= outline.size(); ++i) {
            const Vec2 at = outline[i % outline.size()];
            points.push_back(root + Vec3{0.11f, 0.055f, forwards - 0.075f} +
                             Vec3{0.092f * at.x, 0.052f * at.y, -0.02f * at.x} * size);
        }
        return points;
    };
    const FaceStyle shell = builder.finish(mirror_left, paint);
    builder.strip(ring(0, 0), ring(1, 0), builder.finish(mirror_left, chrome));
    builder.strip(ring(1, 0), ring(0.95f, 0.035f), shell);
    builder.strip(ring(0.95f, 0.035f), ring(0.6f, 0.068f), shell);
    builder.strip(ring(0.6f, 0.068f), ring(0, 0.075f), shell);
    const Affine stalk{{0, 0.014f, 0}, {0.11f, 0.04f, -0.02f}, {0, 0, -0.03f}, root + Vec3{-0.01f, -0.015f, -0.03f}};
    builder.lathe(std::array<Vec2, 2>{{{1.2f, 0}, {0.9f, 1}}}, 4, stalk, builder.finish(mirror_left, trim));
}

/// A reflector with a dark lens in its middle, inside the headlamp's housing.
void add_projector(ModelBuilder& builder, const SurfacePatch& wall, float at) {
    const Vec3 base = wall.above(at, 7.5f, -0.03f);
    const Affine place = frame_along(base, wall.above(at, 7.5f, 0) + Vec3{0, -0.01f, 0.015f});
    builder.lathe(std::array<Vec2, 2>{{{0.033f, 0.014f}, {0.015f, 0.004f}}}, 8, place, builder.finish(body, chrome));
}

/// A plate that faces along Z, forwards or backwards.
void add_plate(ModelBuilder& builder, Vec3 middle, Part part) {
    // Each letter is one stroke through points on a grid of 5 by 9, as pairs of digits.
    constexpr std::array<std::string_view, 7> letters{"4738180701103041", "00083847453404",     "080040", "",
                                                      "0718384745010040", "480805354441301001", "084810"};
    constexpr float cell = 0.0088f, pitch = 0.058f, half_stroke = 0.0052f; // m
    const float facing = std::copysign(1.0f, middle.z);
    const auto on_plate = [&](Vec3 point) { return middle + scaled(point, {facing, 1, facing}); };
    builder.box(box_around(on_plate({0, 0, -0.008f}), {0.23f, 0.054f, 0.008f}), part, white);
    float left = -3.3f * pitch;
    for (const std::string_view digits : letters) {
        Line stroke;
        for (std::size_t i = 0; i < digits.size(); i += 2) {
            stroke.push_back({left + cell * static_cast<float>(digits[i] - '0'),
                              cell * static_cast<float>(digits[i + 1] - '4'), 0.002f});
        }
        Line lower;
        Line upper;
        for (std::size_t i = 0; i < stroke.size(); ++i) {
            const Vec3 before = normalized(stroke[i] - stroke[std::max<std::size_t>(i, 1) - 1], {});
            const Vec3 after = normalized(stroke[std::min(i + 1, stroke.size() - 1)] - stroke[i], {});
            const Vec3 mitre = cross({0, 0, half_stroke}, before + after) / (1 + dot(before, after));
            lower.push_back(on_plate(stroke[i] - mitre));
            upper.push_back(on_plate(stroke[i] + mitre));
        }
        builder.strip(lower, upper, builder.finish(part, trim));
        left += pitch;
    }
}

} // namespace

void add_fittings(ModelBuilder& builder, const Shape& shape) {
    const SurfacePatch& wall = shape.wall;
    for (const float row : {6.3f, 6.85f, 7.6f}) {
        add_patch(builder, wall, {0, row}, {3.9f, row + (row < 7 ? 0.11f : 0.17f)}, -0.006f,
                  builder.finish(body, chrome));
    }
    for (const float row : {2.55f, 3.2f}) {
        add_patch(builder, wall, {0, row}, {5, row + 0.2f}, -0.006f, builder.finish(bumper_front, steel));
    }
    for (const float at : {5.0f, 6.2f, 7.5f}) {
        add_projector(builder, wall, at);
    }
    add_patch(builder, wall, {42.4f, 7.25f}, {45.8f, 7.6f}, -0.015f, builder.finish(body, taillamp));
    add_patch(builder, wall, {46.2f, 7.25f}, {47.8f, 7.6f}, -0.015f, builder.finish(boot_lid, taillamp));
    add_handle(builder, wall, column::b_pillar - 1.3f, door_front_left);
    add_handle(builder, wall, column::rear_arch + 0.6f, door_rear_left);
    add_mirror(builder, wall);
}

void add_plates_and_wipers(ModelBuilder& builder, const SurfacePatch& top) {
    add_plate(builder, {0, -0.35f, 2.156f}, bumper_front);
    add_plate(builder, {0, -0.04f, -2.109f}, boot_lid);
    const auto on_windscreen = [&](float up, float row, float side) {
        return scaled(top.above(column::cowl + up, row, 0.02f), {side, 1, 1});
    };
    builder.pipe({on_windscreen(0, 2, 1), on_windscreen(0.3f, 4, 1), on_windscreen(0.45f, 6.6f, 1)}, 0.008f,
                 builder.finish(body, trim));
    builder.pipe({on_windscreen(0, 7, 1), on_windscreen(0.3f, 5.5f, -1), on_windscreen(0.5f, 2.5f, -1)}, 0.008f,
                 builder.finish(body, trim));
}

} // namespace crumple::assets::car
