// What carries the built-in car, and shows from below or once its panels are gone.
#include "assets/builtin/car.hpp"

namespace crumple::assets::car {
namespace {

constexpr float pan_y = -0.55f;                   // m, under the cabin
constexpr float deck_y = bay_floor_y - 0.02f;     // m, over the axles
constexpr float pan_end = axle_z - arch_radius;   // m
constexpr float floor_end = axle_z + arch_radius; // m

void add_well(ModelBuilder& builder, const Line& lip) {
    // It narrows to every third point, since little of it is ever seen.
    Line inner;
    for (std::size_t i = 0; i < lip.size(); ++i) {
        const Vec3 point = lip[(i + 1) / 3 * 3];
        inner.push_back({well_x, point.y, point.z});
    }
    const FaceStyle well = builder.finish(body, underside);
    builder.strip(inner, lip, well);
    builder.strip(Line(inner.size(), mix(inner.front(), inner.back(), 0.5f)), inner, well);
}

/// A dark wall that hangs from the top edge of a bumper, well behind it. `share` is how much of the overhang it keeps.
void add_bumper_backing(ModelBuilder& builder, const SurfacePatch& wall, int middle, int arch, int rows, float share) {
    const int step = arch > middle ? 1 : -1;
    const auto forwards = static_cast<float>(step);
    std::array<Line, 4> lines; // From the floor up.
    const auto add = [&](Vec3 edge, Vec3 upper, Vec3 lower) {
        const std::array points{Vec3{std::min(lower.x, well_x), deck_y, forwards * floor_end}, lower, upper, edge};
        for (std::size_t i = 0; i < lines.size(); ++i) {
            lines[i].insert(step > 0 ? lines[i].end() : lines[i].begin(), points[i]);
        }
    };
    const auto behind = [&](Vec3 point, float y) {
        return Vec3{0.88f * point.x, y, forwards * (floor_end + share * (std::abs(point.z) - 1.76f))};
    };
    for (int i = middle; i != arch + step; i += step) {
        const Vec3 edge = wall.at(i, rows);
        const Vec3 sparse = wall.at(i == arch ? i : i - (i - middle) % 3, rows);
        add(edge, behind(sparse, sparse.y - 0.02f), behind(sparse, wall.at(arch, 1).y));
    }
    const Vec3 corner = wall.at(arch, rows);
    const float lip_z = forwards * (axle_z + std::sqrt(square(arch_radius) - square(corner.y - axle_y)));
    add({corner.x + 0.03f, corner.y, lip_z}, {0.76f, corner.y, lip_z}, behind(corner, wall.at(arch, 1).y));
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        builder.strip(lines[i], lines[i + 1], builder.finish(body, underside));
    }
}

/// Half of a beam that bows across an end of the car, and the rail that holds it.
void add_bumper_beam(ModelBuilder& builder, float y, float z, Surface surface) {
    const float forwards = std::copysign(1.0f, z);
    std::array<Line, 4> edges;
    for (const float x : {0.0f, 0.25f, 0.48f, 0.66f}) {
        const Vec3 face{x, y, z - forwards * 0.4f * x * x * x - forwards * 0.05f * x};
        const float up = 0.05f * forwards;
        const float depth = -0.05f * forwards;
        const std::array<Vec3, 4> section{{{0, -up, depth}, {0, -up, 0}, {0, up, 0}, {0, up, depth}}};
        for (std::size_t i = 0; i < edges.size(); ++i) {
            edges[i].push_back(face + section[i]);
        }
    }
    for (std::size_t i = 0; i < edges.size(); ++i) {
        builder.strip(edges[i], edges[(i + 1) % 4], builder.finish(body, surface));
    }
    builder.quad(edges[0].back(), edges[3].back(), edges[2].back(), edges[1].back(), builder.finish(body, surface));
    const float end = z - forwards * 0.09f;
    const float start = forwards;
    builder.box({{0.42f, y - 0.045f, std::min(start, end)}, {0.51f, y + 0.045f, std::max(start, end)}}, body, steel);
}

void add_floor_pan(ModelBuilder& builder, const SurfacePatch& wall) {
    // Across the car: the tunnel with its heat shield, the pan, a rail and the sill.
    const Vec3 sill = wall.at(column::b_pillar, 0);
    const std::array<std::pair<Vec2, Surface>, 9> section{{{{0, -0.44f}, alloy},
                                                           {{0.07f, -0.44f}, alloy},
                                                           {{0.11f, pan_y}, steel},
                                                           {{0.4f, pan_y}, underside},
                                                           {{0.42f, -0.595f}, steel},
                                                           {{0.49f, -0.595f}, underside},
                                                           {{0.51f, pan_y}, steel},
                                                           {{0.72f, pan_y}, underside},
                                                           {{sill.x + 0.012f, sill.y + 0.002f}, underside}}};
    // Long thin triangles would be subdivided into very many.
    const auto along = [](Vec2 at) {
        return Line{{at.x, at.y, -pan_end}, {at.x, at.y, -0.3f}, {at.x, at.y, 0.3f}, {at.x, at.y, pan_end}};
    };
    for (std::size_t i = 0; i + 1 < section.size(); ++i) {
        builder.strip(along(section[i + 1].first), along(section[i].first), builder.finish(body, section[i].second));
    }
    for (const float z : {pan_end, -pan_end}) {
        const float x = std::copysign(well_x / 2, z);
        builder.quad({well_x / 2 - x, pan_y, z}, {well_x / 2 + x, pan_y, z}, {well_x / 2 + x, deck_y, z},
                     {well_x / 2 - x, deck_y, z}, builder.finish(body, underside));
    }
    for (const float z : {pan_end, -floor_end}) {
        const float to = z + floor_end - pan_end;
        builder.quad({0, deck_y, z}, {well_x, deck_y, z}, {well_x, deck_y, to}, {0, deck_y, to},
                     builder.finish(body, underside));
    }
}

/// A subframe's cross member, a wishbone and a drive shaft.
void add_suspension(ModelBuilder& builder, float z) {
    const Vec3 joint{0.64f, -0.57f, z};
    builder.pipe(
        {{0, -0.56f, z - 0.2f}, {0.36f, -0.56f, z - 0.2f}, {0.46f, -0.55f, z + 0.1f}, {0.46f, deck_y, z + 0.33f}},
        0.036f, builder.finish(body, steel));
    builder.pipe({{0.3f, -0.57f, z - 0.2f}, joint, {0.44f, -0.56f, z + 0.16f}}, 0.022f, builder.finish(body, alloy));
    builder.pipe({{0, axle_y, z}, {0.66f, axle_y, z}}, 0.02f, builder.finish(body, steel));
}

} // namespace

void add_chassis(ModelBuilder& builder, const SurfacePatch& wall, const Line& front_lip, const Line& rear_lip) {
    add_well(builder, front_lip);
    add_well(builder, rear_lip);
    add_floor_pan(builder, wall);
    add_bumper_backing(builder, wall, 0, column::front_arch, front_bumper_rows, 0.6f);
    add_bumper_backing(builder, wall, column::last, column::rear_arch + arch_columns, rear_bumper_rows, 0.8f);
    add_bumper_beam(builder, -0.37f, 2.06f, alloy);
    add_bumper_beam(builder, -0.3f, -2.08f, steel);
    add_suspension(builder, axle_z);
    add_suspension(builder, -axle_z);

    // The top of the front strut, in its tower.
    const Affine tower = to_affine({{0.55f, -0.1f, 1.27f}});
    builder.lathe(std::array<Vec2, 3>{{{0.135f, 0}, {0.095f, 0.14f}, {0.045f, 0.145f}}}, 8, tower,
                  builder.finish(body, steel));
    builder.lathe(std::array<Vec2, 3>{{{0.045f, 0.145f}, {0.035f, 0.16f}, {0, 0.165f}}}, 8, tower,
                  builder.finish(body, alloy));
}

} // namespace crumple::assets::car
