// The built-in tank: the hull of an armoured carrier, and a link of its tracks.
#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"

namespace crumple::assets {
namespace tank {
namespace {

enum Piece : std::uint32_t { hull, fittings, skirt_left, skirt_right };
enum Finish : std::uint32_t { paint, shaded, steel, headlight, taillight };

constexpr float side = tank_box.max.x, roof = tank_box.max.y, tail = tank_box.min.z;
constexpr float tub = 0.86f, belly = -0.67f;
/// The sloping front plate, as (z, y). Its lower edge is level with the underside of the hull over the tracks.
constexpr Vec2 nose{2.33f, -0.02f}, brow{1.6f, roof};

/// On that plate: `up` is 0 at its nose and 1 at its brow, and `out` is in metres.
Vec2 on_glacis(float up, float out) {
    const Vec3 normal = normalized(Vec3{brow.y - nose.y, nose.x - brow.x, 0});
    return {mix(nose.x, brow.x, up) + normal.x * out, mix(nose.y, brow.y, up) + normal.y * out};
}

void add_front_plate(ModelBuilder& builder, Vec2 up, Vec2 across, float thickness, Finish finish) {
    builder.prism({on_glacis(up.x, 0), on_glacis(up.x, thickness), on_glacis(up.y, thickness), on_glacis(up.y, 0)},
                  across.x, across.y, fittings, finish);
}

void add_left_side(ModelBuilder& builder) {
    const auto block = [&](Vec3 low, Vec3 high, Finish finish) { builder.box({low, high}, fittings, finish); };
    builder.prism({{2.3f, -0.05f}, {2.5f, -0.14f}, {2.5f, -0.11f}, nose}, tub, side, fittings, shaded);
    builder.prism({{tail - 0.06f, -0.3f}, {tail - 0.04f, -0.3f}, {tail + 0.02f, nose.y}, {tail, nose.y}}, tub, side,
                  fittings, steel);
    builder.prism({{-2.05f, -0.22f}, {1.85f, -0.22f}, {2.25f, nose.y}, {tail, nose.y}}, side - 0.015f, side + 0.01f,
                  skirt_left, shaded);
    builder.rod({tub, -0.375f, 2.05f}, {tub - 0.25f, -0.375f, 2.05f}, 0.16f, fittings, shaded);

    const Vec2 lamp = on_glacis(0.5f, 0.09f);
    for (const float x : {0.98f, 1.16f}) {
        builder.rod({x, lamp.y, lamp.x - 0.18f}, {x, lamp.y, lamp.x + 0.03f}, 0.075f, fittings, shaded);
        builder.rod({x, lamp.y, lamp.x}, {x, lamp.y, lamp.x + 0.04f}, 0.058f, fittings, headlight);
    }
    block({0.5f, -0.33f, 1.95f}, {0.56f, -0.2f, 2.24f}, steel);
    // The fuel tanks stand on each side of the ramp.
    block({0.88f, 0.05f, tail - 0.16f}, {side - 0.03f, roof - 0.04f, tail}, paint);
    block({1, 0.54f, tail - 0.18f}, {1.16f, 0.62f, tail}, taillight);
    builder.rod({0.4f, -0.56f, tail + 0.04f}, {0.66f, -0.56f, tail + 0.04f}, 0.05f, fittings, steel);
    // A rail, and the plates of added armour under it.
    builder.rod({side + 0.035f, 0.64f, -2}, {side + 0.035f, 0.64f, 1.3f}, 0.014f, fittings, steel);
    for (const float z : {-2.15f, -1.23f, -0.31f, 0.61f}) {
        block({side, 0.08f, z}, {side + 0.02f, 0.55f, z + 0.86f}, paint);
        block({side, 0.62f, z + 0.4f}, {side + 0.04f, 0.66f, z + 0.44f}, steel);
    }
}

void add_hatch(ModelBuilder& builder, Vec3 middle, float radius, float height) {
    builder.rod(middle, middle + Vec3{0, height, 0}, radius, fittings, shaded);
    const std::array<Vec2, 4> lid{{{0.88f * radius, 0}, {0.84f * radius, 0.04f}, {0.5f * radius, 0.075f}, {0, 0.085f}}};
    builder.lathe(lid, 20, to_affine({middle + Vec3{0, height, 0}}), builder.finish(fittings, paint));
    for (const float angle : {-1.5f, -0.75f, 0.0f, 0.75f, 1.5f}) {
        const Vec3 out = rotation_about({0, 1, 0}, angle) * Vec3{0, 0, radius};
        const Vec3 slit = middle + Vec3{0, height / 2, 0};
        builder.rod(slit, slit + out * 1.06f, 0.035f, fittings, steel);
    }
}

void add_roof(ModelBuilder& builder) {
    const auto plate = [&](Vec2 from, Vec2 to, float height, Finish finish) {
        builder.box({{from.x, roof, from.y}, {to.x, roof + height, to.y}}, fittings, finish);
    };
    add_hatch(builder, {0.72f, roof, 1.12f}, 0.33f, 0.08f);
    add_hatch(builder, {0, roof, 0.05f}, 0.45f, 0.18f);
    plate({-0.62f, -1.75f}, {0.62f, -0.75f}, 0.05f, shaded);
    builder.rod({0.3f, roof, -2.02f}, {0.3f, roof + 0.09f, -2.02f}, 0.15f, fittings, paint);
    plate({-1.15f, 0.6f}, {-0.15f, 1.48f}, 0.02f, steel);
    for (int slat = 0; slat < 9; ++slat) {
        const float z = 0.6f + 0.105f * static_cast<float>(slat);
        plate({-1.16f, z - 0.005f}, {-0.14f, z + 0.045f}, 0.04f, shaded);
    }
    builder.rod({1.12f, roof, 0.3f}, {1.12f, roof + 0.12f, 0.3f}, 0.035f, fittings, steel);
    builder.rod({1.12f, roof, 0.3f}, {1.12f, roof + 0.8f, 0.22f}, 0.007f, fittings, steel);

    constexpr float bore = roof + 0.45f;
    builder.rod({0, roof + 0.1f, 0.47f}, {0, bore, 0.52f}, 0.03f, fittings, steel);
    builder.box({{-0.05f, bore - 0.06f, 0.15f}, {0.05f, bore + 0.06f, 0.7f}}, fittings, steel);
    builder.box({{0.05f, bore - 0.12f, 0.42f}, {0.27f, bore + 0.04f, 0.56f}}, fittings, shaded);
    builder.rod({0, bore, 0.7f}, {0, bore, 0.95f}, 0.036f, fittings, steel);
    builder.rod({0, bore, 0.7f}, {0, bore, 1.7f}, 0.019f, fittings, steel);
}

void add_hull(ModelBuilder& builder) {
    builder.prism({{tail, nose.y}, nose, brow, {tail, roof}}, -side, side, hull, paint);
    builder.prism({{tail + 0.08f, belly}, {1.75f, belly}, nose, {tail, nose.y}}, -tub, tub, hull, paint);
    // The folded board that keeps waves off, with its ribs, and the ramp with its door.
    add_front_plate(builder, {0.08f, 0.7f}, {-0.82f, 0.82f}, 0.05f, shaded);
    for (const float x : {-0.6f, -0.2f, 0.2f, 0.6f}) {
        add_front_plate(builder, {0.06f, 0.72f}, {x - 0.03f, x + 0.03f}, 0.075f, paint);
    }
    builder.prism({{tail + 0.02f, -0.55f},
                   {tail + 0.1f, -0.55f},
                   {tail + 0.1f, 0.66f},
                   {tail - 0.04f, 0.66f},
                   {tail - 0.04f, nose.y}},
                  -0.78f, 0.78f, fittings, shaded);
    builder.box({{0, -0.3f, tail - 0.065f}, {0.62f, 0.56f, tail + 0.05f}}, fittings, paint);
    builder.rod({0.08f, 0.1f, tail - 0.08f}, {0.24f, 0.1f, tail - 0.08f}, 0.016f, fittings, steel);
}

} // namespace
} // namespace tank

Model tank_model() {
    ModelBuilder builder;
    tank::add_left_side(builder);
    builder.mirror(std::array<std::uint32_t, 4>{tank::hull, tank::fittings, tank::skirt_right, tank::skirt_left});
    tank::add_hull(builder);
    tank::add_roof(builder);
    constexpr std::array<std::string_view, 4> nodes{"Hull", "Fittings", "SkirtLeft", "SkirtRight"};
    return builder.build(nodes, {{.name = "Paint", .metallic = 0, .roughness = 0.7f},
                                 {.name = "Shaded", .base_color{0.62f, 0.62f, 0.62f}, .metallic = 0, .roughness = 0.8f},
                                 fixed_material("Steel", {0.025f, 0.025f, 0.027f}, 0.3f, 0.6f),
                                 fixed_material("Headlight", {0.9f, 0.9f, 0.85f}, 0, 0.2f),
                                 fixed_material("Taillight", {0.5f, 0.01f, 0.01f}, 0, 0.3f)});
}

Model track_shoe_model() {
    ModelBuilder builder;
    builder.box({{-0.5f, 0.35f, -0.41f}, {0.5f, 1, 0.41f}}, 0, 0);
    builder.box({{-0.46f, 0.55f, -0.5f}, {0.46f, 0.9f, 0.5f}}, 0, 1);
    builder.prism({{-0.24f, 0}, {0.24f, 0}, {0.32f, 0.35f}, {-0.32f, 0.35f}}, -0.32f, 0.32f, 0, 1);
    builder.prism({{-0.25f, 1}, {0.25f, 1}, {0, 2.3f}}, -0.05f, 0.05f, 0, 0);
    return builder.build({&shoe_node, 1}, {fixed_material("Steel", {0.11f, 0.095f, 0.08f}, 0.4f, 0.65f),
                                           fixed_material("Pad", {0.02f, 0.02f, 0.022f}, 0, 0.85f)});
}

} // namespace crumple::assets
