// The built-in truck, which is a tractor unit with its cab over the engine, and its semi-trailer.
#include "assets/builtin/builder.hpp"
#include "assets/builtin/models.hpp"

namespace crumple::assets {
namespace truck {
namespace {

enum Unit : std::uint32_t { body, chassis };
enum Coat : std::uint32_t { paint, trim, steel, alloy, marker, taillamp, headlamp, glass };

constexpr float hub_y = -0.58f, guard_radius = 0.68f; // m
constexpr float front_axle_z = 1.9f;                  // m
constexpr float cab_side = truck_box.max.x, cab_back = 1.1f, cab_floor = 0.5f;

std::vector<Material> coats() {
    return {{.name = "Paint", .metallic = 0.1f, .roughness = 0.45f, .clearcoat = 1, .clearcoat_roughness = 0.08f},
            fixed_material("Trim", {0.018f, 0.018f, 0.02f}, 0, 0.6f),
            fixed_material("Steel", {0.05f, 0.05f, 0.055f}, 0.3f, 0.6f),
            fixed_material("Alloy", {0.55f, 0.55f, 0.56f}, 0.7f, 0.42f),
            fixed_material("Marker", {0.8f, 0.4f, 0.01f}, 0, 0.4f),
            lamp_material("Taillamp", {0.2f, 0.004f, 0.006f}, {0.3f, 0.004f, 0.003f})};
}

void add_rounded(ModelBuilder& builder, Unit unit, Vec3 low, Vec3 high, float bevel, Coat coat) {
    builder.rounded_box({low, high}, bevel, builder.finish(unit, coat));
}

/// An arc over the wheels from the hub at `front` to that at `rear`, going backwards.
std::vector<Vec3> arc_over(float front, float rear, float x, float radius) {
    std::vector<Vec3> points;
    for (int step = 0; step < 10; ++step) {
        const float angle = radians(22.5f * static_cast<float>(step < 5 ? step : step - 1));
        const Vec3 hub{x, hub_y, step < 5 ? front : rear};
        points.push_back(hub + rotation_about({-1, 0, 0}, angle) * Vec3{0, 0, radius});
    }
    return points;
}

void add_mudguard(ModelBuilder& builder, float front, float rear, float inner_x, float outer_x) {
    constexpr float lip = guard_radius - 0.05f;
    const std::array edges{arc_over(front, rear, inner_x, lip), arc_over(front, rear, outer_x, lip),
                           arc_over(front, rear, outer_x, guard_radius), arc_over(front, rear, inner_x, guard_radius)};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        builder.strip(edges[i], edges[(i + 1) % 4], builder.finish(chassis, trim));
    }
    builder.box({{inner_x, -0.85f, rear - guard_radius}, {outer_x, hub_y, rear - lip}}, chassis, trim);
    builder.box({{inner_x, hub_y - 0.05f, front + lip}, {outer_x, hub_y, front + guard_radius}}, chassis, trim);
}

/// A cluster that faces backwards, with its outer end at `corner`.
void add_tail_lamps(ModelBuilder& builder, Vec3 corner) {
    builder.box({corner - Vec3{0.48f, 0.08f, -0.02f}, corner + Vec3{0, 0.08f, 0.12f}}, chassis, trim);
    builder.box({corner - Vec3{0.45f, 0.055f, 0}, corner + Vec3{-0.15f, 0.055f, 0.02f}}, chassis, taillamp);
    builder.box({corner - Vec3{0.14f, 0.055f, 0}, corner + Vec3{-0.03f, 0.055f, 0.02f}}, chassis, marker);
}

void add_axle(ModelBuilder& builder, float z) {
    builder.pipe({{0, hub_y, z}, {0.9f, hub_y, z}}, 0.08f, builder.finish(chassis, steel));
    builder.prism({{z - 0.6f, -0.35f}, {z, hub_y}, {z + 0.6f, -0.35f}, {z, -0.1f}}, 0.42f, 0.5f, chassis, steel);
}

// The left half of the cab unrolled, top row first, from the middle of its front to the middle of its back.
//   . paint   = trim   G glass   (space) wheel arch
constexpr std::array<std::string_view, 12> cab_map{
    ".............", //
    ".............", //
    ".............", //
    "GGG=.=GG=....", //
    "====.====....", //
    ".............", //
    "==...........", //
    "==...........", //
    "==....    ...", //
    "......    ...", //
    "=====.    ...", //
    "......    ...", //
};

Vec3 cab_point(std::size_t column, std::size_t row) {
    // Seen from above, as (x, z), and from the front, as (inset, y).
    constexpr std::array<Vec2, 14> plan{{{0, 3.08f},
                                         {0.4f, 3.075f},
                                         {0.74f, 3.055f},
                                         {1.03f, 3.01f},
                                         {1.13f, 2.95f},
                                         {1.185f, 2.84f},
                                         {cab_side, 2.76f},
                                         {cab_side, 2.3f},
                                         {cab_side, 1.86f},
                                         {cab_side, 1.76f},
                                         {cab_side, 1.2f},
                                         {1.12f, cab_back + 0.01f},
                                         {1, cab_back},
                                         {0, cab_back}}};
    constexpr std::array<Vec2, 13> elevation{{{0.04f, -0.74f},
                                              {0, -0.56f},
                                              {0, -0.32f},
                                              {0, -0.16f},
                                              {0.005f, 0.2f},
                                              {0, cab_floor},
                                              {0, 0.78f},
                                              {0.01f, 1.02f},
                                              {0.015f, 1.08f},
                                              {0.05f, 1.8f},
                                              {0.07f, 2.06f},
                                              {0.13f, 2.19f},
                                              {0.28f, 2.24f}}};
    const auto [x, z] = plan[column];
    const auto [inset, y] = elevation[row];
    const float rake = std::max(0.0f, z - 2.3f) * std::max(0.0f, y - 0.8f) * 0.14f;
    return {x * (1 - inset / cab_side), y, z - (z - 2.1f) * inset - rake};
}

void add_cab_shell(ModelBuilder& builder) {
    ModelBuilder shell;
    FaceStyle skin = builder.finish(body, paint);
    const std::size_t rows = cab_map.size();
    std::vector<Vec3> eaves{cab_point(0, rows)};
    for (std::size_t i = 0; i < cab_map[0].size(); ++i) {
        for (std::size_t row = 0; row < rows; ++row) {
            if (const char cell = cab_map[rows - 1 - row][i]; cell != ' ') {
                const Coat opaque = cell == '=' ? trim : paint;
                skin.material = cell == 'G' ? glass : opaque;
                shell.quad(cab_point(i, row), cab_point(i + 1, row), cab_point(i + 1, row + 1), cab_point(i, row + 1),
                           skin);
            }
        }
        eaves.push_back(cab_point(i + 1, rows));
    }
    skin.material = paint;
    shell.strip(eaves, std::vector<Vec3>(eaves.size(), {0, truck_box.max.y, 2}), skin);

    const Layer inside = [](Vec3 point) { return mix(point, {0, 1.4f, 2.1f}, 0.05f); };
    const FaceStyle lining = builder.finish(body, trim);
    std::vector<StyledFace> solid;
    for (const StyledFace& face : shell.faces()) {
        const auto& [a, b, c] = face.corners;
        builder.triangle(a, b, c, face.finish);
        if (face.finish.material != glass) {
            builder.triangle(inside(a), inside(c), inside(b), lining);
            solid.push_back(face);
        }
    }
    builder.walls(outline_of(solid), {inside, on_skin}, builder.finish(body, trim));
}

/// The side of the cab round the front wheel, with the steps ahead of it.
void add_cab_arch(ModelBuilder& builder) {
    std::vector<Vec3> lower = arc_over(front_axle_z, front_axle_z, cab_side, guard_radius - 0.01f);
    lower.insert(lower.begin(), {{cab_side, -0.72f, 2.76f}, {cab_side, -0.72f, lower.front().z}});
    lower.push_back({cab_side, -0.72f, 1.2f});
    std::vector<Vec3> upper = lower;
    for (Vec3& point : upper) {
        point.y = 0.2f;
    }
    builder.strip(lower, upper, builder.finish(body, paint));
    add_mudguard(builder, front_axle_z, front_axle_z, 0.6f, cab_side + 0.03f);
    for (const float y : {-0.58f, -0.26f}) {
        builder.box({{1.1f, y, 2.6f}, {cab_side + 0.008f, y + 0.17f, 2.8f}}, body, trim);
        builder.box({{1.1f, y, 2.6f}, {cab_side + 0.025f, y + 0.025f, 2.81f}}, body, alloy);
    }
}

void add_cab_fittings(ModelBuilder& builder) {
    const auto add_band = [&](std::size_t first, std::size_t last, std::size_t row, Vec2 share, Coat coat) {
        std::array<std::vector<Vec3>, 2> edges;
        for (std::size_t i = first; i <= last; ++i) {
            edges[0].push_back(mix(cab_point(i, row), cab_point(i, row + 1), share.x) + Vec3{0, 0, 0.02f});
            edges[1].push_back(mix(cab_point(i, row), cab_point(i, row + 1), share.y) + Vec3{0, 0, 0.02f});
        }
        builder.strip(edges[0], edges[1], builder.finish(body, coat));
    };
    for (std::size_t row = 3; row < 6; ++row) {
        add_band(0, 2, row, {0.2f, 0.32f}, alloy);
        add_band(0, 2, row, {0.7f, 0.82f}, alloy);
    }
    add_band(2, 3, 1, {0.45f, 0.85f}, headlamp);
    add_band(3, 4, 1, {0.45f, 0.85f}, marker);
    add_band(2, 4, 1, {0.2f, 0.3f}, alloy);
    builder.pipe({{0.75f, 1.04f, 3.03f}, {0.55f, 1.13f, 3.04f}, {0.05f, 1.15f, 3.05f}}, 0.012f,
                 builder.finish(body, trim));
    // The sun visor, the mirrors on their arm, and the door's handle and shut line.
    builder.prism({{2.86f, 1.82f}, {3.04f, 1.74f}, {3.04f, 1.77f}, {2.86f, 1.93f}}, 0, 1.02f, body, trim);
    builder.pipe({{1.16f, 1, 2.74f}, {1.4f, 1.05f, 2.78f}, {1.38f, 1.76f, 2.76f}, {1.13f, 1.84f, 2.68f}}, 0.018f,
                 builder.finish(body, trim));
    add_rounded(builder, body, {1.29f, 1.3f, 2.7f}, {1.49f, 1.72f, 2.8f}, 0.035f, trim);
    add_rounded(builder, body, {1.29f, 1.09f, 2.7f}, {1.49f, 1.27f, 2.8f}, 0.035f, trim);
    add_rounded(builder, body, {1.17f, 0.62f, 1.86f}, {1.22f, 0.69f, 2.08f}, 0.015f, trim);
    builder.pipe({cab_point(5, 9), cab_point(5, 8), cab_point(5, 6), cab_point(5, 4), cab_point(6, 4), cab_point(9, 4),
                  cab_point(9, 6), cab_point(9, 8), cab_point(9, 9)},
                 0.007f, builder.finish(body, trim));
}

void add_cab_interior(ModelBuilder& builder) {
    builder.box({{0, 0.14f, cab_back + 0.04f}, {1.14f, cab_floor, 2.85f}}, body, trim);
    builder.box({{0, -0.7f, cab_back + 0.04f}, {0.6f, 0.14f, 2.95f}}, chassis, steel);
    builder.prism({{2.62f, cab_floor}, {2.9f, cab_floor}, {2.9f, 1.08f}, {2.55f, 1.12f}}, 0, 1.1f, body, trim);
    add_rounded(builder, body, {0.42f, cab_floor, 1.8f}, {0.94f, 0.9f, 2.3f}, 0.06f, steel);
    add_rounded(builder, body, {0.43f, 0.85f, 1.7f}, {0.93f, 1.5f, 1.86f}, 0.06f, steel);
    add_rounded(builder, body, {0.55f, 1.48f, 1.7f}, {0.81f, 1.7f, 1.82f}, 0.05f, steel);
}

void add_tractor_chassis(ModelBuilder& builder) {
    constexpr float end = truck_box.min.z;
    builder.box({{0.36f, -0.36f, end + 0.1f}, {0.45f, -0.06f, cab_back + 0.1f}}, chassis, steel);
    for (const float z : {end + 0.1f, -2.3f, -1.1f, 0.0f}) {
        builder.box({{0, -0.32f, z}, {z < -2.9f ? 0.8f : 0.36f, -0.12f, z + 0.1f}}, chassis, steel);
    }
    add_axle(builder, front_axle_z);
    add_axle(builder, -front_axle_z);
    add_mudguard(builder, -front_axle_z, -front_axle_z, 0.58f, 1.25f);
    add_tail_lamps(builder, {cab_side, -0.24f, end});
    // A fuel tank in its straps, a locker, and the deck behind the cab.
    add_rounded(builder, chassis, {0.5f, -0.76f, -0.5f}, {1.18f, -0.1f, 1}, 0.13f, alloy);
    for (const float z : {-0.2f, 0.65f}) {
        builder.prism({{z, -0.77f}, {z + 0.05f, -0.77f}, {z + 0.05f, -0.09f}, {z, -0.09f}}, 0.45f, 1.06f, chassis,
                      trim);
        builder.box({{1.06f, -0.66f, z}, {1.19f, -0.2f, z + 0.05f}}, chassis, trim);
    }
    add_rounded(builder, chassis, {0.45f, -0.68f, -1.1f}, {1.17f, -0.14f, -0.58f}, 0.03f, trim);
    builder.box({{0, -0.06f, -0.3f}, {0.5f, -0.03f, 1}}, chassis, alloy);
    // The fifth wheel: a plate on a pedestal, with a throat that opens backwards for the kingpin.
    builder.prism({{-1.75f, -0.06f}, {-1.05f, -0.06f}, {-1.3f, 0.1f}, {-1.5f, 0.1f}}, 0.3f, 0.45f, chassis, steel);
    builder.prism({{-1.95f, 0.05f}, {-1.1f, 0.09f}, {-1.1f, 0.16f}, {-1.7f, 0.16f}}, 0.09f, 0.46f, chassis, trim);
    builder.box({{0, 0.09f, -1.35f}, {0.34f, 0.159f, -0.95f}}, chassis, trim);
}

/// What has no mirror image: the steering wheel, the drive line, the exhaust and the air intake.
void add_tractor_machinery(ModelBuilder& builder) {
    builder.lathe(std::array<Vec2, 4>{{{0.23f, -0.02f}, {0.24f, 0.02f}, {0.2f, 0}, {0.23f, -0.02f}}}, 12,
                  frame_along({0.68f, 1.17f, 2.42f}, {0.68f, 2.17f, 1.8f}), builder.finish(body, trim));
    builder.pipe({{0, -0.45f, 1.2f}, {0, hub_y, -front_axle_z}}, 0.06f, builder.finish(chassis, steel));
    add_rounded(builder, chassis, {-0.22f, -0.8f, -2.12f}, {0.22f, -0.36f, -1.6f}, 0.13f, steel);
    builder.rod({-0.85f, -0.1f, 0.98f}, {-0.85f, 1.5f, 0.98f}, 0.11f, chassis, alloy);
    builder.pipe({{-0.85f, 1.5f, 0.98f}, {-0.85f, 2.1f, 0.98f}, {-0.85f, 2.22f, 0.86f}}, 0.06f,
                 builder.finish(chassis, alloy));
    add_rounded(builder, chassis, {0.65f, -0.1f, 0.94f}, {0.98f, 1.9f, 1.12f}, 0.06f, trim);
    for (const float x : {-0.15f, 0.0f, 0.15f}) {
        builder.pipe({{x, 0.9f, cab_back}, {x, 0.8f, 0.95f}, {x, 0.2f, 0.85f}, {x, -0.03f, 0.6f}}, 0.018f,
                     builder.finish(chassis, x == 0 ? marker : trim));
    }
}

void add_trailer_box(ModelBuilder& builder) {
    constexpr Vec3 high = trailer_box.max;
    constexpr float floor = trailer_box.min.y, end = high.z, wall = high.x - 0.025f;
    builder.box({{wall - 0.05f, floor, -end}, {high.x, floor + 0.2f, end}}, body, alloy);
    builder.box({{wall - 0.08f, high.y - 0.1f, -end}, {high.x, high.y, end}}, body, alloy);
    for (const float z : {-end, end - 0.12f}) {
        builder.box({{wall - 0.08f, floor + 0.2f, z}, {high.x, high.y - 0.1f, z + 0.12f}}, body, alloy);
        builder.box({{0, floor, z}, {wall - 0.05f, floor + 0.16f, z + 0.12f}}, body, alloy);
        builder.box({{0, high.y - 0.12f, z}, {wall - 0.08f, high.y, z + 0.12f}}, body, alloy);
    }
    // The joints between the sheets, and a reflector under each.
    for (int joint = -4; joint <= 4; ++joint) {
        const float z = 1.3f * static_cast<float>(joint);
        builder.box({{wall, floor + 0.2f, z - 0.025f}, {wall + 0.015f, high.y - 0.1f, z + 0.025f}}, body, paint);
        builder.box({{wall, floor + 0.07f, z - 0.15f}, {high.x + 0.005f, floor + 0.12f, z + 0.15f}}, body, marker);
    }
    // The gap between the doors, their locking bars with handles, and their hinges.
    builder.box({{0, floor + 0.16f, 0.03f - end}, {0.015f, high.y - 0.12f, 0.05f - end}}, body, trim);
    for (const float x : {0.25f, 0.75f}) {
        builder.pipe({{x, floor + 0.1f, 0.01f - end}, {x, high.y - 0.06f, 0.01f - end}}, 0.02f,
                     builder.finish(body, alloy));
        builder.box({{x, 0.62f, -end}, {x + 0.3f, 0.66f, 0.04f - end}}, body, steel);
    }
    for (const float y : {0.5f, 1.15f, 1.8f, 2.45f}) {
        builder.box({{0.98f, y, 0.01f - end}, {1.2f, y + 0.07f, 0.04f - end}}, body, steel);
    }
}

void add_trailer_chassis(ModelBuilder& builder) {
    constexpr float floor = trailer_box.min.y, end = trailer_box.min.z, side = trailer_box.max.x;
    // The main beam is shallow where it passes over the truck.
    builder.prism({{end + 0.1f, -0.2f}, {2.6f, -0.2f}, {3.4f, floor}, {end + 0.1f, floor}}, 0.4f, 0.52f, chassis,
                  steel);
    builder.box({{0, floor - 0.03f, 3.4f}, {1.15f, floor + 0.02f, 6.4f}}, chassis, steel);
    builder.box({{0, floor - 0.02f, end + 0.1f}, {1.17f, floor + 0.02f, 3.4f}}, chassis, trim);
    for (const float z : {-1.7f, -3.0f, -4.3f}) {
        add_axle(builder, z);
    }
    add_mudguard(builder, -1.7f, -4.3f, 0.8f, side);
    // A landing leg, wound up, and the rails that keep cyclists from under it.
    builder.box({{0.56f, -0.66f, 2.5f}, {0.68f, floor, 2.62f}}, chassis, steel);
    builder.box({{0.5f, -0.7f, 2.42f}, {0.74f, -0.66f, 2.7f}}, chassis, steel);
    for (const float y : {-0.55f, -0.2f}) {
        builder.box({{side - 0.04f, y, -0.85f}, {side - 0.01f, y + 0.1f, 2.2f}}, chassis, alloy);
    }
    for (const float z : {-0.5f, 1.8f}) {
        builder.box({{side - 0.09f, -0.55f, z}, {side - 0.04f, floor, z + 0.06f}}, chassis, steel);
    }
    // A locker, and the bar that keeps cars from under its tail.
    add_rounded(builder, chassis, {0.6f, -0.42f, -6}, {side - 0.03f, floor - 0.04f, -5.2f}, 0.03f, trim);
    builder.prism({{end + 0.08f, -0.58f}, {end + 0.18f, -0.58f}, {end + 0.55f, -0.2f}, {end + 0.12f, -0.2f}}, 0.41f,
                  0.51f, chassis, steel);
    builder.box({{0, -0.62f, end}, {side - 0.05f, -0.5f, end + 0.1f}}, chassis, alloy);
    builder.box({{0, -0.08f, end + 0.04f}, {side - 0.05f, floor, end + 0.1f}}, chassis, steel);
    add_tail_lamps(builder, {side - 0.03f, 0.05f, end});
}

constexpr std::array<std::uint32_t, 2> units{body, chassis};

} // namespace
} // namespace truck

Model truck_model() {
    ModelBuilder builder;
    truck::add_cab_shell(builder);
    truck::add_cab_arch(builder);
    truck::add_cab_fittings(builder);
    truck::add_cab_interior(builder);
    truck::add_tractor_chassis(builder);
    builder.mirror(truck::units);
    truck::add_tractor_machinery(builder);
    std::vector<Material> materials = truck::coats();
    materials.insert(materials.end(),
                     {lamp_material("Headlamp", {0.6f, 0.63f, 0.67f}, {0.4f, 0.45f, 0.5f}), glass_material("Glass")});
    return builder.build(std::array<std::string_view, 2>{"Cab", "Chassis"}, std::move(materials));
}

Model trailer_model() {
    ModelBuilder builder;
    truck::add_trailer_box(builder);
    truck::add_trailer_chassis(builder);
    builder.mirror(truck::units);
    builder.box(box_around(center(trailer_box), half_extents(trailer_box) - Vec3{0.025f, 0.02f, 0.04f}), truck::body,
                truck::paint);
    builder.rod({0, 0.06f, 5.3f}, {0, trailer_box.min.y, 5.3f}, 0.04f, truck::chassis, truck::steel);
    return builder.build(std::array<std::string_view, 2>{"Box", "Chassis"}, truck::coats());
}

} // namespace crumple::assets
