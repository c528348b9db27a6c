// The models of the vessel presets. Each has a node Hull, which is what floats, and a node Fittings.
#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"
#include "core/elementary.hpp"

namespace crumple::assets {
namespace {

enum Part : std::uint32_t { hull, fittings };
enum Paint : std::uint32_t { topsides, bottom, deck, white, dark };

Model finished(const ModelBuilder& builder, Color own, Color underwater, Color planks) {
    constexpr std::array<std::string_view, 2> nodes{"Hull", "Fittings"};
    return builder.build(nodes, {{.name = "Topsides", .base_color = own, .metallic = 0, .roughness = 0.45f},
                                 fixed_material("Bottom", underwater, 0, 0.7f),
                                 fixed_material("Deck", planks, 0, 0.8f),
                                 fixed_material("White", {0.85f, 0.85f, 0.82f}, 0, 0.7f),
                                 fixed_material("Dark", {0.03f, 0.04f, 0.05f}, 0, 0.3f)});
}

/// The port half of a hull's cross-section, from the keel to the sheer.
struct Station {
    float z, half_beam, keel, sheer;
    float fullness; ///< Below 2 it is a vee, at 2 an ellipse, and above that ever more a box.
};

/// Stations go from the transom to the stem.
void loft(ModelBuilder& builder, std::span<const Station> stations) {
    constexpr std::size_t ribs = 8;
    constexpr std::size_t waterline = 6;
    std::array<std::vector<Vec3>, ribs + 1> lines;
    std::vector<Vec3> centerline;
    for (const auto& [z, half_beam, keel, sheer, fullness] : stations) {
        for (std::size_t i = 0; i <= ribs; ++i) {
            const float angle = pi / 2 * static_cast<float>(i) / ribs;
            const float out = i == 0 ? 0 : math::pow(math::sin(angle), 2 / fullness);
            const float down = i == ribs ? 0 : math::pow(math::cos(angle), 2 / fullness);
            lines[i].insert(lines[i].begin(), {half_beam * out, mix(sheer, keel, down), z});
        }
        centerline.insert(centerline.begin(), {0, sheer, z});
    }
    FaceStyle side = builder.finish(hull, bottom);
    const FaceStyle transom = builder.finish(hull, topsides);
    for (std::size_t i = 0; i < ribs; ++i) {
        side.material = i < waterline ? bottom : topsides;
        builder.strip(lines[i], lines[i + 1], side);
        builder.triangle(centerline.back(), lines[i + 1].back(), lines[i].back(), transom);
    }
    builder.strip(lines[ribs], centerline, builder.finish(hull, deck));
    builder.mirror(std::array<std::uint32_t, 2>{hull, fittings});
}

/// The port half of a cross-section that has a flat bottom panel, a hard chine and a flat side. Each point is (x, y).
struct ChineStation {
    float z, keel;
    Vec2 chine, sheer;
};

/// Stations go from the transom to the stem. The deck has a camber, and the side a stripe under the sheer.
void loft(ModelBuilder& builder, std::span<const ChineStation> stations) {
    constexpr std::array paints{bottom, topsides, white, deck};
    std::array<std::vector<Vec3>, paints.size() + 1> lines;
    for (const auto& [z, keel, chine, sheer] : stations) {
        const Vec3 low{chine.x, chine.y, z};
        const Vec3 high{sheer.x, sheer.y, z};
        const std::array points{Vec3{0, keel, z}, low, mix(low, high, 0.8f), high,
                                Vec3{0, sheer.y + 0.08f * sheer.x, z}};
        for (std::size_t i = 0; i < lines.size(); ++i) {
            lines[i].insert(lines[i].begin(), points[i]);
        }
    }
    const FaceStyle transom = builder.finish(hull, topsides);
    for (std::size_t i = 0; i < paints.size(); ++i) {
        builder.strip(lines[i], lines[i + 1], builder.finish(hull, paints[i]));
        builder.triangle(lines.back().back(), lines[i + 1].back(), lines[i].back(), transom);
    }
    builder.mirror(std::array<std::uint32_t, 2>{hull, fittings});
}

void fit(ModelBuilder& builder, Vec3 middle, Vec3 size, Paint paint) {
    builder.box(box_around(middle, size / 2), fittings, paint);
}

void spar(ModelBuilder& builder, Vec3 from, Vec3 to, float radius, Paint paint) {
    const Vec3 across = perpendicular(to - from);
    const std::array<Vec2, 2> side{{{radius, 0}, {radius, 1}}};
    builder.lathe(side, 8, {across, to - from, cross(across, normalized(to - from)), from},
                  builder.finish(fittings, paint));
}

void sail(ModelBuilder& builder, Vec3 tack, Vec3 clew, Vec3 head) {
    builder.triangle(tack, clew, head, builder.finish(fittings, white));
    builder.triangle(tack, head, clew, builder.finish(fittings, white));
}

} // namespace

Model motorboat_model() {
    ModelBuilder builder;
    loft(builder, std::array<Station, 6>{{{-3, 1.08f, -0.36f, 0.55f, 3},
                                          {-1, 1.15f, -0.4f, 0.57f, 2.8f},
                                          {0.6f, 1.1f, -0.4f, 0.62f, 2.3f},
                                          {1.7f, 0.85f, -0.34f, 0.68f, 1.8f},
                                          {2.5f, 0.42f, -0.05f, 0.73f, 1.5f},
                                          {3, 0, 0.7f, 0.77f, 1.5f}}});
    fit(builder, {0, 0.78f, 0.2f}, {1.4f, 0.4f, 1.1f}, white);
    fit(builder, {0, 1.14f, 0.55f}, {1.3f, 0.34f, 0.05f}, dark);
    fit(builder, {0, 0.72f, -1.3f}, {1.5f, 0.32f, 0.5f}, white);
    fit(builder, {0, 0.75f, -3.15f}, {0.4f, 0.55f, 0.55f}, dark);
    fit(builder, {0, 0, -3.15f}, {0.1f, 1.2f, 0.22f}, dark);
    return finished(builder, {0.7f, 0.08f, 0.05f}, {0.8f, 0.8f, 0.78f}, {0.5f, 0.33f, 0.17f});
}

Model speedboat_model() {
    ModelBuilder builder;
    loft(builder, std::array<ChineStation, 8>{{{-3.2f, -0.42f, {1, -0.08f}, {1.1f, 0.45f}},
                                               {-1, -0.42f, {1, -0.08f}, {1.15f, 0.5f}},
                                               {0.2f, -0.42f, {0.95f, -0.05f}, {1.13f, 0.55f}},
                                               {1.1f, -0.39f, {0.8f, 0.02f}, {1.02f, 0.59f}},
                                               {1.8f, -0.3f, {0.6f, 0.12f}, {0.83f, 0.62f}},
                                               {2.4f, -0.08f, {0.33f, 0.26f}, {0.56f, 0.65f}},
                                               {2.85f, 0.25f, {0.1f, 0.42f}, {0.28f, 0.67f}},
                                               {3.2f, 0.62f, {0, 0.63f}, {0, 0.68f}}}});
    // The cockpit, its windscreen and its seats.
    fit(builder, {0, 0.56f, -1.25f}, {1.7f, 0.16f, 2.7f}, dark);
    builder.prism({{0.05f, 0.55f}, {0.75f, 0.55f}, {0.1f, 1.02f}, {0.05f, 1.02f}}, -0.85f, 0.85f, fittings, dark);
    for (const float x : {-0.42f, 0.42f}) {
        builder.prism({{-1.2f, 0.6f}, {-0.55f, 0.6f}, {-0.55f, 0.7f}, {-1.15f, 0.7f}}, x - 0.26f, x + 0.26f, fittings,
                      white);
        builder.prism({{-1.2f, 0.6f}, {-1.05f, 0.6f}, {-1.2f, 1.05f}, {-1.32f, 1.05f}}, x - 0.26f, x + 0.26f, fittings,
                      white);
    }
    fit(builder, {0, 0.68f, -2.3f}, {1.6f, 0.2f, 0.5f}, white);
    // The outboard: its cowl, its leg with the skeg, and its gearcase.
    builder.prism({{-3.85f, 0.5f}, {-3.15f, 0.45f}, {-3.12f, 0.85f}, {-3.3f, 1.02f}, {-3.75f, 0.98f}}, -0.22f, 0.22f,
                  fittings, dark);
    builder.prism({{-3.5f, -0.86f}, {-3.25f, -0.62f}, {-3.2f, 0.5f}, {-3.6f, 0.5f}}, -0.04f, 0.04f, fittings, dark);
    spar(builder, {0, -0.62f, -3.65f}, {0, -0.62f, -3.2f}, 0.07f, dark);
    return finished(builder, {0.02f, 0.16f, 0.6f}, {0.8f, 0.8f, 0.78f}, {0.75f, 0.75f, 0.72f});
}

Model ship_model() {
    ModelBuilder builder;
    loft(builder, std::array<Station, 8>{{{-30, 4.2f, -0.6f, 3, 3},
                                          {-25, 4.9f, -2.8f, 3, 4},
                                          {-16, 5, -3, 3, 6},
                                          {10, 5, -3, 3, 6},
                                          {18, 4.6f, -3, 3, 4},
                                          {24, 3, -3, 3.3f, 2.6f},
                                          {28, 1.2f, -2.2f, 3.7f, 2},
                                          {30, 0, 3.4f, 4, 2}}});
    for (const float z : {13.0f, 2.5f, -8.0f}) {
        fit(builder, {0, 3.4f, z}, {6.5f, 0.8f, 8.5f}, bottom);
    }
    fit(builder, {0, 5.5f, -21}, {8, 5, 9}, white);
    fit(builder, {0, 8.5f, -19.5f}, {7.6f, 1, 5}, dark);
    fit(builder, {0, 9.2f, -19.5f}, {9, 0.4f, 5.6f}, white);
    fit(builder, {0, 9.5f, -24}, {1.8f, 3, 2.2f}, topsides);
    spar(builder, {0, 3, 23}, {0, 10, 23}, 0.15f, white);
    return finished(builder, {0.03f, 0.1f, 0.25f}, {0.35f, 0.05f, 0.04f}, {0.16f, 0.24f, 0.18f});
}

Model submarine_model() {
    constexpr std::array<Vec2, 10> outline{{{0, -15},
                                            {0.7f, -13},
                                            {1.5f, -9.5f},
                                            {1.9f, -6.5f},
                                            {2, -4},
                                            {2, 10},
                                            {1.85f, 12},
                                            {1.4f, 13.7f},
                                            {0.8f, 14.6f},
                                            {0, 15}}};
    ModelBuilder builder;
    builder.lathe(outline, 20, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, builder.finish(hull, topsides));
    fit(builder, {0, 3.1f, 5}, {0.9f, 2.6f, 3.6f}, topsides);
    fit(builder, {0, 0, -13}, {0.2f, 4, 1.4f}, dark);
    fit(builder, {0, 0, -13}, {4, 0.2f, 1.4f}, dark);
    spar(builder, {0, 4, 5.5f}, {0, 6.2f, 5.5f}, 0.08f, dark);
    return finished(builder, {0.75f, 0.5f, 0.04f}, {}, {});
}

Model sailboat_model() {
    ModelBuilder builder;
    loft(builder, std::array<Station, 7>{{{-5.95f, 1.4f, 0.1f, 1.05f, 2.8f},
                                          {-3.8f, 1.78f, -0.3f, 1.05f, 2.8f},
                                          {-1, 1.88f, -0.5f, 1.1f, 2.7f},
                                          {1.6f, 1.6f, -0.48f, 1.17f, 2.5f},
                                          {3.8f, 0.95f, -0.3f, 1.25f, 2.2f},
                                          {5.3f, 0.32f, -0.02f, 1.32f, 2},
                                          {5.95f, 0, 1.2f, 1.35f, 2}}});
    fit(builder, {0, 1.3f, 0}, {1.9f, 0.45f, 4.2f}, white);
    fit(builder, {0, -1.15f, 0}, {0.18f, 1.5f, 1.7f}, bottom);
    fit(builder, {0, -0.75f, -5}, {0.08f, 1.5f, 0.6f}, bottom);
    spar(builder, {0, 1.2f, 1.2f}, {0, 17.5f, 1.2f}, 0.09f, dark);
    spar(builder, {0, 2.4f, 1.2f}, {0, 2.4f, -4.4f}, 0.07f, dark);
    sail(builder, {0, 2.5f, 1.1f}, {0, 2.5f, -4.3f}, {0, 17.3f, 1.1f});
    sail(builder, {0, 1.5f, 5.8f}, {0, 1.8f, 1.4f}, {0, 16, 1.35f});
    return finished(builder, {0.85f, 0.85f, 0.83f}, {0.03f, 0.08f, 0.25f}, {0.55f, 0.4f, 0.24f});
}

Model balloon_model() {
    constexpr int gores = 16;
    constexpr std::array<Vec2, 11> outline{{{1.3f, 3.2f},
                                            {3.4f, 5.6f},
                                            {5.7f, 8.2f},
                                            {7.3f, 10.7f},
                                            {8, 13},
                                            {7.9f, 15},
                                            {7.1f, 17},
                                            {5.7f, 18.7f},
                                            {3.9f, 19.9f},
                                            {2, 20.5f},
                                            {0, 20.7f}}};
    ModelBuilder builder;
    builder.box(box_around({}, {0.7f, 0.55f, 0.7f}), hull, deck);
    FaceStyle cloth = builder.finish(fittings, topsides);
    const auto seam = [&](int gore) {
        const float angle = 2 * pi * static_cast<float>(gore % gores) / gores;
        std::vector<Vec3> points;
        points.reserve(outline.size());
        for (const auto& [radius, height] : outline) {
            points.push_back({radius * math::sin(angle), height, radius * math::cos(angle)});
        }
        return points;
    };
    for (int gore = 0; gore < gores; ++gore) {
        cloth.material = gore % 2 == 0 ? topsides : bottom;
        builder.strip(seam(gore + 1), seam(gore), cloth);
    }
    for (const auto& [x, z] : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
        spar(builder, {0.65f * x, 0.5f, 0.65f * z}, {0.92f * x, 3.25f, 0.92f * z}, 0.025f, dark);
    }
    fit(builder, {0, 2.1f, 0}, {0.4f, 0.35f, 0.4f}, dark);
    return finished(builder, {0.75f, 0.08f, 0.05f}, {0.9f, 0.65f, 0.08f}, {0.4f, 0.25f, 0.1f});
}

} // namespace crumple::assets
