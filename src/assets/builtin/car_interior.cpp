// The inside of the built-in car's cabin. The driver sits on the left.
#include "assets/builtin/car.hpp"

namespace crumple::assets::car {
namespace {

constexpr float seat_x = 0.38f;     // m
constexpr float firewall_z = 0.91f; // m
constexpr float recline = -0.32f;   // rad

void add_pad(ModelBuilder& builder, Vec3 middle, Vec3 half, float pitch, Surface surface, Part part = body) {
    builder.rounded_box(box_around(middle, half), 0.6f * std::min({half.x, half.y, half.z}),
                        builder.finish(part, surface), pitch);
}

/// A profile of (z, y) drawn out from the middle of the car. Running backwards, it faces up.
void add_across(ModelBuilder& builder, std::initializer_list<Vec2> profile, float x, Surface surface) {
    Line edge;
    for (const Vec2 point : profile) {
        edge.push_back({x, point.y, point.x});
    }
    const FaceStyle finish = builder.finish(body, surface);
    builder.strip(edge, centered(edge), finish);
}

/// The carpet and the console over the tunnel, from the firewall to the wall behind the rear seat.
void add_floor(ModelBuilder& builder) {
    constexpr float side = 0.67f, rear = -0.92f; // m
    add_across(builder, {{firewall_z, 0}, {firewall_z, carpet_y}}, side, underside);
    add_across(builder, {{rear, carpet_y}, {-0.96f, -0.25f}, {-1.18f, 0.16f}}, side, underside);
    builder.quad({0.12f, carpet_y, firewall_z}, {side, carpet_y, firewall_z}, {side, carpet_y, rear},
                 {0.12f, carpet_y, rear}, builder.finish(body, underside));
    const FaceStyle console = builder.finish(body, trim);
    Line ahead;
    for (const auto& [z, y] : {Vec2{firewall_z, -0.15f},
                               {0.5f, -0.2f},
                               {0.25f, -0.27f},
                               {-0.35f, -0.24f},
                               {-0.42f, -0.39f},
                               {rear, -0.39f}}) {
        const Line section{{0, y, z}, {0.1f, y, z}, {0.125f, y - 0.03f, z}, {0.135f, carpet_y, z}};
        builder.strip(ahead, section, console);
        ahead = section;
    }
}

void add_seats(ModelBuilder& builder) {
    add_pad(builder, {seat_x, -0.41f, 0.06f}, {0.245f, 0.1f, 0.29f}, -0.15f, cloth);
    add_pad(builder, {seat_x, -0.05f, -0.29f}, {0.2f, 0.33f, 0.06f}, recline, cloth);
    add_pad(builder, {seat_x, 0.37f, -0.39f}, {0.115f, 0.085f, 0.055f}, -0.1f, cloth);
    for (const float side : {-1.0f, 1.0f}) {
        add_pad(builder, {seat_x + 0.2f * side, -0.08f, -0.25f}, {0.05f, 0.29f, 0.085f}, recline, trim);
        const float x = seat_x + 0.05f * side;
        builder.pipe({{x, 0.24f, -0.385f}, {x, 0.3f, -0.39f}}, 0.007f, builder.finish(body, alloy));
    }
    add_pad(builder, {0.335f, -0.38f, -0.72f}, {0.335f, 0.12f, 0.21f}, -0.1f, cloth);
    add_pad(builder, {0.345f, -0.05f, -1.01f}, {0.345f, 0.26f, 0.07f}, -0.4f, cloth);
    add_pad(builder, {seat_x, 0.25f, -1.12f}, {0.11f, 0.07f, 0.05f}, -0.2f, cloth);
}

/// The top of the dashboard or the parcel shelf: from under the edge of a pane to a straight edge that has this end.
void add_shelf(ModelBuilder& builder, const SurfacePatch& top, int column, Vec3 end) {
    Line outer;
    Line inner;
    for (int row = 0; row <= spine_row; ++row) {
        outer.push_back(top.above(static_cast<float>(column), static_cast<float>(row), -0.03f));
        inner.push_back({row < 4 ? end.x : 0, end.y, end.z});
    }
    builder.strip(end.z > 0 ? inner : outer, end.z > 0 ? outer : inner, builder.finish(body, underside));
}

/// It stands behind the edges of both doors.
void add_middle_pillar(ModelBuilder& builder, const Shape& shape) {
    struct Station {
        Vec3 skin;
        float half_width, depth;
    };
    const int i = column::b_pillar;
    std::array<Line, 4> edges;
    for (const auto& [skin, half_width, depth] : {Station{shape.wall.at(i, 2) - Vec3{0, 0.03f, 0}, 0.12f, 0.13f},
                                                  {shape.wall.at(i, 5), 0.07f, 0.14f},
                                                  {shape.wall.at(i, belt_row), 0.055f, 0.09f},
                                                  {shape.cabin.at(i, 2), 0.045f, 0.075f},
                                                  {shape.cabin.at(i, rail_row) - Vec3{0, 0.02f, 0}, 0.05f, 0.06f}}) {
        edges[0].push_back(skin + Vec3{-depth, 0, -half_width});
        edges[1].push_back(skin + Vec3{-0.025f, 0, -0.8f * half_width});
        edges[2].push_back(skin + Vec3{-0.025f, 0, 0.8f * half_width});
        edges[3].push_back(skin + Vec3{-depth, 0, half_width});
    }
    for (std::size_t side = 0; side < edges.size(); ++side) {
        builder.strip(edges[side], edges[(side + 1) % 4], builder.finish(body, side == 1 ? paint : trim));
    }
}

} // namespace

void add_interior(ModelBuilder& builder, const Shape& shape) {
    add_floor(builder);
    builder.prism({{0.53f, -0.03f}, {0.62f, -0.2f}, {firewall_z, -0.25f}, {firewall_z, 0.11f}, {0.56f, 0.11f}}, 0,
                  card_x - 0.01f, body, trim);
    add_across(builder, {{0.533f, 0.01f}, {0.527f, -0.015f}}, card_x - 0.02f, alloy);
    add_shelf(builder, shape.top, column::cowl, {card_x + 0.02f, 0.11f, 0.8f});
    add_shelf(builder, shape.top, column::deck, {0.66f, 0.15f, -1.18f});
    builder.quad({0.66f, 0.15f, -1.07f}, {0.79f, 0.15f, -1.07f}, {0.78f, 0.15f, -1.55f}, {0.66f, 0.15f, -1.18f},
                 builder.finish(body, underside));
    add_seats(builder);
    add_middle_pillar(builder, shape);
    add_pad(builder, {card_x - 0.01f, -0.13f, 0.2f}, {0.04f, 0.03f, 0.28f}, -0.08f, cloth, door_front_left);
    add_pad(builder, {card_x - 0.01f, -0.11f, -0.62f}, {0.04f, 0.03f, 0.22f}, -0.08f, cloth, door_rear_left);
}

void add_controls(ModelBuilder& builder) {
    const Vec3 hub{seat_x, 0.05f, 0.36f};
    const Affine wheel = frame_along(hub, hub + Vec3{0, 0.4f, -1});
    builder.lathe(std::array<Vec2, 5>{{{0.17f, -0.018f}, {0.188f, 0}, {0.17f, 0.018f}, {0.152f, 0}, {0.17f, -0.018f}}},
                  14, wheel, builder.finish(body, trim));
    add_pad(builder, hub, {0.16f, 0.022f, 0.012f}, 0.38f, steel);
    add_pad(builder, hub + Vec3{0, -0.03f, 0.07f}, {0.06f, 0.06f, 0.11f}, 0.38f, trim);
    // The hood of the instruments, and the screen.
    add_pad(builder, {seat_x, 0.12f, 0.62f}, {0.17f, 0.055f, 0.11f}, 0.1f, trim);
    add_pad(builder, {0, 0.12f, 0.55f}, {0.13f, 0.07f, 0.012f}, 0.2f, steel);
}

} // namespace crumple::assets::car
