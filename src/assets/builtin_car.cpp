// The built-in car's skin: which material and part each cell of its grids gets, and the wheel arches.
#include "assets/builtin_car.hpp"

#include "assets/builtin_models.hpp"

namespace crumple::assets {
namespace car {
namespace {

// The wall unrolled, top row first, from the middle of the nose to the middle of the tail.
//   . paint   = trim   # recessed trim   H headlight   G glass   T tail light   (space) wheel arch
constexpr std::array<std::string_view, belt_row> wall_map{
    "....................................................", //
    "....................................................", //
    "####HHHHHH................................TTTTTTTTTT", //
    "####GGGGGG.        ..............        .GGGGGGGGGG", //
    "####.......        ..............        ...........", //
    "...........        ..............        ...........", //
    "...........        ..............        ...........", //
    "#####.###..        ..............        ...........", //
    "#####.###..        ..............        ...........", //
    "...........        ..............        ....=======", //
    "===========        ==============        ===========", //
};

char wall_cell(int i, int row) {
    const bool inside = i >= 0 && i < column::last && row >= 0 && row < belt_row;
    return inside ? wall_map[belt_row - 1 - row][i] : '#';
}

FaceStyle wall_finish(int i, int row, FaceStyle skin) {
    if (i < column::front_arch && row < front_bumper_rows) {
        skin.node = bumper_front;
    } else if (i >= column::rear_arch + arch_columns && row < rear_bumper_rows) {
        skin.node = bumper_rear;
    }
    switch (wall_cell(i, row)) {
    case '.': skin.material = paint; break;
    case 'H': skin.material = headlight; break;
    case 'G': skin.material = glass; break;
    case 'T': skin.material = taillight; break;
    default: skin.material = trim; break;
    }
    return skin;
}

void add_cell(ModelBuilder& builder, const SurfacePatch& grid, int i, int row, FaceStyle finish) {
    builder.quad(grid.at(i, row), grid.at(i + 1, row), grid.at(i + 1, row + 1), grid.at(i, row + 1), finish);
}

/// A cell set back into the nose, with a side wherever its neighbour is not.
void add_recess(ModelBuilder& builder, const SurfacePatch& wall, int i, int row, FaceStyle finish) {
    constexpr Vec3 depth{0, 0, -0.035f};
    const std::array corners{wall.at(i, row), wall.at(i + 1, row), wall.at(i + 1, row + 1), wall.at(i, row + 1)};
    const std::array neighbours{wall_cell(i, row - 1), wall_cell(i + 1, row), wall_cell(i, row + 1),
                                wall_cell(i - 1, row)};
    builder.quad(corners[0] + depth, corners[1] + depth, corners[2] + depth, corners[3] + depth, finish);
    for (std::size_t side = 0; side < 4; ++side) {
        if (neighbours[side] != '#') {
            const Vec3 from = corners[side];
            const Vec3 to = corners[(side + 1) % 4];
            builder.quad(from, to, to + depth, from + depth, finish);
        }
    }
}

void add_wall(ModelBuilder& builder, const SurfacePatch& wall, FaceStyle skin) {
    const FaceStyle recess = builder.finish(body, underside);
    for (int i = 0; i < column::last; ++i) {
        for (int row = 0; row < belt_row; ++row) {
            const FaceStyle finish = wall_finish(i, row, skin);
            if (wall_cell(i, row) == '#') {
                add_recess(builder, wall, i, row, {finish.node, recess.material, recess.smoothing});
            } else if (wall_cell(i, row) != ' ') {
                add_cell(builder, wall, i, row, finish);
            }
        }
    }
}

/// The points of `border` drawn in to a circle about the axle, and pushed out from the wall by `flare`.
Line arch_ring(const SurfacePatch& wall, const Line& border, float z, float radius, float flare) {
    Line ring;
    for (const Vec3 point : border) {
        // Below the axle they keep their height, so that the sill stays level.
        const float rise = point.y - axle_y;
        const float y = rise < 0 ? rise : radius * normalized(Vec3{0, rise, point.z - z}).y;
        const float reach = std::copysign(std::sqrt(std::max(0.0f, square(radius) - square(y))), point.z - z);
        ring.push_back({side_x(wall, axle_y + y, z + reach) + flare, axle_y + y, z + reach});
    }
    return ring;
}

/// Fills the gap in the wall that starts at column `first` with a flared lip, and puts a dark well behind it.
void add_arch(ModelBuilder& builder, const SurfacePatch& wall, int first, float z, FaceStyle skin) {
    const int last = first + arch_columns;
    Line border;
    std::vector<FaceStyle> finishes;
    for (int row = 0; row < arch_rows; ++row) {
        border.push_back(wall.at(first, row));
        finishes.push_back(wall_finish(first - 1, row, skin));
    }
    for (int i = first; i < last; ++i) {
        border.push_back(wall.at(i, arch_rows));
        finishes.push_back(skin);
    }
    for (int row = arch_rows; row > 0; --row) {
        border.push_back(wall.at(last, row));
        finishes.push_back(wall_finish(last, row - 1, skin));
    }
    border.push_back(wall.at(last, 0));

    const std::array rings{border, arch_ring(wall, border, z, 0.445f, 0.002f),
                           arch_ring(wall, border, z, 0.40f, 0.018f), arch_ring(wall, border, z, 0.372f, 0.02f)};
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        for (std::size_t i = 0; i < finishes.size(); ++i) {
            builder.quad(rings[ring + 1][i], rings[ring + 1][i + 1], rings[ring][i + 1], rings[ring][i], finishes[i]);
        }
    }

    // The well narrows to every third point, since little of it is ever seen.
    constexpr float well_x = 0.56f;
    Line inner;
    for (std::size_t i = 0; i < border.size(); ++i) {
        const Vec3 lip = rings.back()[(i + 1) / 3 * 3];
        inner.push_back({well_x, lip.y, lip.z});
    }
    const FaceStyle well = builder.finish(body, underside);
    builder.strip(inner, rings.back(), well);
    builder.strip(Line(inner.size(), {well_x, inner.front().y, z}), inner, well);

    if (first == column::rear_arch) {
        // The rear door's edge goes up round the arch, and then straight up to the glass.
        constexpr int lean = 2;
        Line edge(rings[1].begin() + 1, rings[1].begin() + arch_rows + lean + 1);
        for (int row = arch_rows; row <= belt_row; ++row) {
            edge.push_back(wall.at(first + lean, row));
        }
        add_shut_line(builder, edge, Line(edge.size(), {1, 0, 0}), body);
    }
}

void add_cabin_side(ModelBuilder& builder, const SurfacePatch& cabin, FaceStyle roof) {
    constexpr std::array<Surface, rail_row> bands{chrome, glass, glass, chrome, paint, paint};
    for (int i = column::cowl; i < column::deck; ++i) {
        const bool is_pillar = i == column::b_pillar - 1 || i <= column::front_door;
        for (int row = 0; row < rail_row; ++row) {
            roof.material = bands[row] == glass && is_pillar ? underside : bands[row];
            add_cell(builder, cabin, i, row, roof);
        }
    }
}

void add_top(ModelBuilder& builder, const SurfacePatch& top, FaceStyle skin, FaceStyle roof) {
    for (int i = column::nose_corner; i < column::tail_corner; ++i) {
        const bool is_cabin = i >= column::cowl && i < column::deck;
        add_cell(builder, top, i, 0, is_cabin ? roof : skin);

        FaceStyle middle = is_cabin ? roof : skin;
        if (i < column::cowl) {
            middle.node = hood;
        } else if (is_cabin && (i < column::roof_front || i >= column::roof_rear)) {
            middle.material = glass;
        }
        for (int row = 1; row < spine_row; ++row) {
            add_cell(builder, top, i, row, middle);
        }
    }
}

std::vector<Material> materials() {
    std::vector<Material> all{
        {.name = "Paint", .metallic = 0.4f, .roughness = 0.45f, .clearcoat = 1, .clearcoat_roughness = 0.04f},
        fixed_material("Glass", {0.014f, 0.02f, 0.026f}, 0.8f, 0.05f),
        fixed_material("Trim", {0.016f, 0.016f, 0.018f}, 0, 0.6f),
        fixed_material("Underside", {0.014f, 0.015f, 0.018f}, 0, 0.9f),
        fixed_material("Chrome", {0.7f, 0.71f, 0.72f}, 0.8f, 0.3f),
        fixed_material("Headlight", {0.8f, 0.85f, 0.9f}, 0, 0.15f),
        fixed_material("Taillight", {0.2f, 0.004f, 0.006f}, 0, 0.15f),
        fixed_material("Plate", {0.7f, 0.7f, 0.68f}, 0, 0.5f)};
    all[glass].clearcoat = 1;
    all[headlight].emissive = {0.75f, 0.85f, 1};
    all[taillight].emissive = {0.55f, 0.008f, 0.006f};
    // A panel that has been torn off or folded shows its back.
    for (Material& material : all) {
        material.double_sided = true;
    }
    return all;
}

} // namespace
} // namespace car

Model car_body_model() {
    using namespace car;
    const Shape shape = make_shape();
    ModelBuilder builder;
    const FaceStyle skin = builder.finish(body, paint);
    const FaceStyle roof = builder.finish(body, paint);
    add_wall(builder, shape.wall, skin);
    add_arch(builder, shape.wall, column::front_arch, axle_z, skin);
    add_arch(builder, shape.wall, column::rear_arch, -axle_z, skin);
    add_cabin_side(builder, shape.cabin, roof);
    add_top(builder, shape.top, skin, roof);
    add_fittings(builder, shape);
    add_structure(builder, shape);
    builder.mirror(std::array<std::uint32_t, 5>{body, bumper_front, bumper_rear, hood, mirror_right});

    constexpr std::array<std::string_view, 6> parts{"Body", "BumperFront", "BumperRear",
                                                    "Hood", "MirrorLeft",  "MirrorRight"};
    return builder.build(parts, materials());
}

} // namespace crumple::assets
