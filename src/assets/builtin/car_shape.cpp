#include "assets/builtin/car_shape.hpp"

#include <array>
#include <span>

namespace crumple::assets::car {
namespace {

struct Key {
    float at = 0;
    Vec3 value;
};

/// A smooth curve through keys in rising order. The slope at a key is that of the parabola through its neighbours.
Vec3 spline(std::span<const Key> keys, float at) {
    const auto span = [&](std::size_t i) { return keys[i + 1].at - keys[i].at; };
    const auto chord = [&](std::size_t i) { return (keys[i + 1].value - keys[i].value) / span(i); };
    const auto slope = [&](std::size_t i) {
        if (i == 0 || i + 1 == keys.size()) {
            return chord(i == 0 ? 0 : i - 1);
        }
        return mix(chord(i - 1), chord(i), span(i - 1) / (span(i - 1) + span(i)));
    };
    std::size_t i = 0;
    while (i + 2 < keys.size() && at >= keys[i + 1].at) {
        ++i;
    }
    const float t = (at - keys[i].at) / span(i);
    const Vec3 bend = (slope(i) - chord(i)) * (1 - t) - (slope(i + 1) - chord(i)) * t;
    return mix(keys[i].value, keys[i + 1].value, t) + bend * (span(i) * t * (1 - t));
}

using Rows = std::array<float, belt_row + 1>;

/// A vertical cut through the wall. Rows follow the edges of lamps, grille and bumpers, so those need no cutting out.
struct Section {
    int column = 0;
    float x = 0, z = 0; ///< Of the outline seen from above.
    float heading = 0;  ///< Of the outward direction, in degrees from +Z towards +X.
    float splay = 0;    ///< How fast the column leans away from the middle of the car, above and below the bumper.
    Rows heights;       ///< cm
    Rows insets;        ///< cm, from the outline.
};

// clang-format off
constexpr Rows nose   {5.0f, 0.5f, 2.0f, 2.0f, 1.0f, 0.0f, 1.0f, 2.5f, 4.0f, 5.0f, 9.5f, 19.0f};
constexpr Rows cheek  {4.0f, 0.5f, 1.5f, 1.5f, 0.8f, 0.0f, 0.5f, 2.2f, 4.5f, 5.5f, 9.0f, 15.5f};
constexpr Rows fender {3.5f, 1.8f, 1.4f, 1.0f, 0.5f, 0.0f, 0.0f, 1.0f, 2.2f, 3.4f, 6.4f, 11.5f};
constexpr Rows door   {5.0f, 2.4f, 2.0f, 3.2f, 2.2f, 1.0f, 0.3f, 0.0f, 0.0f, 1.8f, 4.6f,  8.0f};
constexpr Rows haunch {5.0f, 3.0f, 2.0f, 1.0f, 0.2f, 0.0f, 0.2f, 0.8f, 1.4f, 2.8f, 6.0f, 11.5f};
constexpr Rows hip    {8.0f, 4.2f, 2.2f, 0.9f, 0.0f, 0.5f, 2.8f, 3.0f, 3.4f, 4.4f, 6.2f, 11.5f};
constexpr Rows tail   {11.f, 5.5f, 2.5f, 0.8f, 0.0f, 1.0f, 5.0f, 4.6f, 5.0f, 5.8f, 5.0f, 10.5f};

constexpr std::array<Section, 14> sections{{
    { 0, 0.000f,  2.152f,   0, 0.00f, {-60, -57, -54, -47, -41, -35, -29.5f, -19, -12.5f, -10.5f, -6.5f, -3}, nose},
    { 4, 0.370f,  2.130f,   9, 0.40f, {-60, -57, -54, -47, -41, -34, -28, -18, -11.5f, -9.7f, -5.8f, -2.5f}, nose},
    { 7, 0.660f,  2.055f,  26, 0.12f, {-60, -57, -53, -45, -37, -31, -25, -18.5f, -9, -7.2f, -3.5f, -0.3f}, cheek},
    { 9, 0.805f,  1.940f,  56, 0.00f, {-60, -57, -51, -43, -34, -28, -22, -14.5f, -6.5f, -4.8f, -1.2f, 1.8f}, cheek},
    {11, 0.865f,  1.780f,  80, 0.00f, {-60, -56, -49, -42, -34, -27, -19, -8, -3.8f, -2, 1.8f, 4.8f}, fender},
    {15, 0.885f,  1.300f,  90, 0.00f, {-60, -54, -47, -40, -32, -24, -15, -6, 0, 3.2f, 7.5f, 10.8f}, fender},
    {19, 0.878f,  0.820f,  90, 0.00f, {-60, -53, -47, -40, -31, -22, -13, -5, 2, 5.5f, 10.5f, 14}, door},
    {26, 0.875f,  0.000f,  90, 0.00f, {-60, -53, -46, -38, -29, -20, -11, -3, 4.2f, 7.6f, 12.5f, 16}, door},
    {33, 0.880f, -0.820f,  90, 0.00f, {-60, -53, -44, -35, -26, -18, -9, -1, 6, 9.4f, 14.3f, 18}, door},
    {37, 0.888f, -1.300f,  90, 0.00f, {-59, -52, -44, -35, -26, -18, -9, 0, 6.6f, 10.2f, 15.5f, 19.8f}, haunch},
    {41, 0.860f, -1.780f,  99, 0.00f, {-57, -51, -43, -34, -25, -17, -8, 1.5f, 6.7f, 10.2f, 16, 20.3f}, haunch},
    {43, 0.808f, -1.970f, 118, 0.00f, {-56, -49, -42, -34, -26, -18, -8, 1, 6.5f, 9.6f, 16, 20.3f}, hip},
    {45, 0.680f, -2.085f, 157, 0.00f, {-55, -48, -41, -34, -26, -19, -9, 0.8f, 6.2f, 9.2f, 16.4f, 20.5f}, tail},
    {52, 0.000f, -2.142f, 180, 0.00f, {-55, -46, -39, -33, -26, -19, -9, 3, 6.8f, 9.2f, 17.4f, 21.8f}, tail},
}};
// clang-format on

Vec3 section_point(const Section& section, int row) {
    constexpr float bumper_y = -0.34f;
    const float y = section.heights[row] / 100;
    const Vec3 offset{section.splay * std::abs(y - bumper_y), 0, -section.insets[row] / 100};
    return Vec3{section.x, y, section.z} + rotation_about({0, 1, 0}, radians(section.heading)) * offset;
}

void loft_wall(SurfacePatch& wall) {
    for (int row = 0; row <= belt_row; ++row) {
        // Each end has its neighbour's mirror image beyond it, so that the halves meet without a crease.
        std::vector<Key> keys;
        const auto add = [&](const Section& section, int at, float side) {
            keys.push_back({static_cast<float>(at), scaled(section_point(section, row), {side, 1, 1})});
        };
        const Section& before_last = sections[sections.size() - 2];
        add(sections[1], -sections[1].column, -1);
        for (const Section& section : sections) {
            add(section, section.column, 1);
        }
        add(before_last, 2 * column::last - before_last.column, -1);

        for (int i = 0; i <= column::last; ++i) {
            wall.at(i, row) = spline(keys, static_cast<float>(i));
        }
        wall.at(0, row).x = wall.at(column::last, row).x = 0;
    }
}

void loft_cabin(const SurfacePatch& wall, SurfacePatch& cabin) {
    // By column, as x and y: the heights of the side glass and of the roof rail above the belt line.
    constexpr std::array<Key, 9> heights{{{column::cowl, {0, 0}},
                                          {19, {0.015f, 0.082f}},
                                          {22, {0.225f, 0.292f}},
                                          {column::roof_front, {0.315f, 0.378f}},
                                          {27, {0.348f, 0.408f}},
                                          {31, {0.328f, 0.390f}},
                                          {column::roof_rear, {0.250f, 0.328f}},
                                          {37, {0.015f, 0.155f}},
                                          {column::deck, {-0.2f, 0}}}};
    for (int i = column::cowl; i <= column::deck; ++i) {
        const Vec3 height = spline(heights, static_cast<float>(i));
        const float glass = std::max(height.x, 0.0f);
        const float rail = i == column::deck ? 0 : height.y;
        const float frame = std::min(0.014f, glass / 2);
        const std::array<float, rail_row + 1> rises{0,   frame, glass / 2, glass - frame, glass, mix(glass, rail, 0.6f),
                                                    rail};
        for (int row = 0; row <= rail_row; ++row) {
            const float rise = rises[row];
            const float tumblehome = 0.32f * rise + 0.33f * square(rise);
            const float rounding = row == rail_row ? std::min(0.022f, rail / 4) : 0;
            cabin.at(i, row) = wall.at(i, belt_row) + Vec3{-tumblehome - rounding, rise, 0};
        }
    }
    // The posts of the window frames are narrower than a cell.
    for (int row = 1; row <= 3; ++row) {
        for (const auto& [from, to] : {std::pair{column::b_pillar - 1, column::b_pillar},
                                       {column::b_pillar + 1, column::b_pillar},
                                       {column::quarter - 1, column::quarter}}) {
            cabin.at(from, row) = mix(cabin.at(from, row), cabin.at(to, row), 0.5f);
        }
    }
}

/// The centre line, in three pieces that meet in creases.
Vec3 spine_point(const SurfacePatch& wall, int i) {
    const Vec3 cowl{0, 0.168f, 1.17f};
    const Vec3 deck{0, 0.252f, -1.69f};
    const auto at = static_cast<float>(i);
    if (i <= column::cowl) {
        return spline(std::array<Key, 4>{{{column::nose_corner, wall.at(0, belt_row)},
                                          {column::front_arch, {0, 0.036f, 1.77f}},
                                          {15, {0, 0.122f, 1.42f}},
                                          {column::cowl, cowl}}},
                      at);
    }
    if (i <= column::deck) {
        return spline(std::array<Key, 8>{{{column::cowl, cowl},
                                          {22, {0, 0.478f, 0.63f}},
                                          {column::roof_front, {0, 0.575f, 0.36f}},
                                          {27, {0, 0.620f, -0.06f}},
                                          {31, {0, 0.612f, -0.61f}},
                                          {column::roof_rear, {0, 0.552f, -1.03f}},
                                          {37, {0, 0.390f, -1.43f}},
                                          {column::deck, deck}}},
                      at);
    }
    return spline(
        std::array<Key, 3>{
            {{column::deck, deck}, {42, {0, 0.238f, -1.90f}}, {column::tail_corner, wall.at(column::last, belt_row)}}},
        at);
}

void loft_top(const SurfacePatch& wall, const SurfacePatch& cabin, SurfacePatch& top) {
    constexpr std::array<float, spine_row + 1> widths{1, 0.91f, 0.77f, 0.63f, 0.52f, 0.35f, 0.18f, 0};
    const auto arc = [&](int i, int row) {
        const Vec3 edge = i >= column::cowl && i <= column::deck ? cabin.at(i, rail_row) : wall.at(i, belt_row);
        const Vec3 spine = spine_point(wall, i);
        const float bow = square(widths[row]);
        const float drop = 0.65f * bow + 0.35f * bow * bow * bow;
        return row == 0 ? edge : Vec3{edge.x * widths[row], mix(spine.y, edge.y, drop), mix(spine.z, edge.z, bow)};
    };
    for (int row = 0; row <= spine_row; ++row) {
        const Vec3 front = wall.at(column::nose_corner - row, belt_row);
        const Vec3 rear = wall.at(column::tail_corner + row, belt_row);
        for (int i = column::nose_corner; i <= column::tail_corner; ++i) {
            // The arcs ease into the wall's own edge at both ends.
            const float near_front = std::max(0.0f, 1 - static_cast<float>(i - column::nose_corner) / 6);
            const float near_rear = std::max(0.0f, 1 - static_cast<float>(column::tail_corner - i) / 5);
            top.at(i, row) = arc(i, row) + (front - arc(column::nose_corner, row)) * near_front +
                             (rear - arc(column::tail_corner, row)) * near_rear;
            // A raised middle gives the hood two lines for the light to follow.
            if (i < column::cowl && row >= 4) {
                top.at(i, row).y += 0.012f * (1 - near_front);
            }
        }
        top.at(column::nose_corner, row) = front;
        top.at(column::tail_corner, row) = rear;
    }
}

} // namespace

Vec3 SurfacePatch::normal(int column, int row) const {
    const Vec3 right = at(std::min(column + 1, columns_ - 1), row) - at(std::max(column - 1, 0), row);
    const Vec3 up = at(column, std::min(row + 1, rows_ - 1)) - at(column, std::max(row - 1, 0));
    const Vec3 outwards = cross(right, up);
    return normalized(at(column, row).x == 0 ? scaled(outwards, {0, 1, 1}) : outwards);
}

Vec3 SurfacePatch::above(float column, float row, float lift) const {
    const int i = std::min(static_cast<int>(column), columns_ - 2);
    const int j = std::min(static_cast<int>(row), rows_ - 2);
    const auto lifted = [&](int c, int r) { return at(c, r) + normal(c, r) * lift; };
    const auto along = [&](int r) { return mix(lifted(i, r), lifted(i + 1, r), column - static_cast<float>(i)); };
    return mix(along(j), along(j + 1), row - static_cast<float>(j));
}

Shape make_shape() {
    Shape shape;
    loft_wall(shape.wall);
    loft_cabin(shape.wall, shape.cabin);
    loft_top(shape.wall, shape.cabin, shape.top);
    return shape;
}

float side_x(const SurfacePatch& wall, float y, float z) {
    const auto on_row = [&](int row) {
        int i = column::nose_corner;
        while (i < column::tail_corner && wall.at(i + 1, row).z > z) {
            ++i;
        }
        const Vec3 a = wall.at(i, row);
        const Vec3 b = wall.at(i + 1, row);
        return mix(a, b, (z - a.z) / (b.z - a.z));
    };
    int row = 0;
    while (row + 1 < belt_row && on_row(row + 1).y < y) {
        ++row;
    }
    const Vec3 low = on_row(row);
    const Vec3 high = on_row(row + 1);
    return mix(low.x, high.x, (y - low.y) / (high.y - low.y));
}

} // namespace crumple::assets::car
