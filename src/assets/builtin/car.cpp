// The built-in car's skin: which material and part each cell of its grids gets, and the wheel arches.
#include "assets/builtin/car.hpp"

#include "assets/builtin/models.hpp"

namespace crumple::assets {
namespace car {
namespace {

// The wall unrolled, top row first, from the middle of the nose to the middle of the tail.
//   . paint   = trim   # grille   H headlamp   L clear lens   T tail lamp   (space) wheel arch
constexpr std::array<std::string_view, belt_row> wall_map{
    "....................................................", //
    "....................................................", //
    "####HHHHHH................................TTTTTTTTTT", //
    "####LLLLLL.        ..............        .LLLLLL====", //
    "####.......        ..............        ...........", //
    "...........        ..............        ...........", //
    "...........        ..............        ...........", //
    "#####.###..        ..............        ...........", //
    "#####.###..        ..............        ...........", //
    "...........        ..............        ....=======", //
    "===========        ==============        ===========", //
};

/// Which door a column is in, if any.
Part door_at(int i) {
    if (i < column::front_door || i >= column::quarter) {
        return body;
    }
    return i < column::b_pillar ? door_front_left : door_rear_left;
}

Part wall_part(int i, int row) {
    constexpr int sill_rows = 2;
    if (i < column::front_arch && row < front_bumper_rows) {
        return bumper_front;
    }
    if (i >= column::rear_arch + arch_columns && row < rear_bumper_rows) {
        return bumper_rear;
    }
    if (i > column::tail_corner) {
        return boot_lid;
    }
    return row < sill_rows ? body : door_at(i);
}

char wall_cell(int i, int row) { return wall_map[belt_row - 1 - row][i]; }

FaceStyle wall_finish(int i, int row, FaceStyle skin) {
    skin.node = wall_part(i, row);
    switch (wall_cell(i, row)) {
    case '#': skin.material = underside; break;
    case '=': skin.material = trim; break;
    case 'H': skin.material = headlamp; break;
    case 'L': skin.material = lens; break;
    case 'T': skin.material = taillamp; break;
    default: skin.material = paint; break;
    }
    return skin;
}

void add_cell(ModelBuilder& builder, const SurfacePatch& grid, int i, int row, FaceStyle finish) {
    builder.quad(grid.at(i, row), grid.at(i + 1, row), grid.at(i + 1, row + 1), grid.at(i, row + 1), finish);
}

void add_wall(ModelBuilder& builder, const SurfacePatch& wall, FaceStyle skin) {
    for (int i = 0; i < column::last; ++i) {
        for (int row = 0; row < belt_row; ++row) {
            if (wall_cell(i, row) != ' ') {
                add_cell(builder, wall, i, row, wall_finish(i, row, skin));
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

/// Fills the gap in the wall that starts at column `first` with a flared lip, and gives its edge.
Line add_arch(ModelBuilder& builder, const SurfacePatch& wall, int first, float z, FaceStyle skin) {
    const int last = first + arch_columns;
    Line border;
    std::vector<FaceStyle> finishes;
    for (int row = 0; row < arch_rows; ++row) {
        border.push_back(wall.at(first, row));
        finishes.push_back(wall_finish(first - 1, row, skin));
    }
    for (int i = first; i < last; ++i) {
        border.push_back(wall.at(i, arch_rows));
        finishes.push_back(wall_finish(i, arch_rows, skin));
    }
    for (int row = arch_rows; row > 0; --row) {
        border.push_back(wall.at(last, row));
        finishes.push_back(wall_finish(last, row - 1, skin));
    }
    border.push_back(wall.at(last, 0));

    const std::array rings{border, arch_ring(wall, border, z, 0.445f, 0.002f),
                           arch_ring(wall, border, z, 0.40f, 0.018f), arch_ring(wall, border, z, arch_radius, 0.02f)};
    for (std::size_t ring = 0; ring + 1 < rings.size(); ++ring) {
        for (std::size_t i = 0; i < finishes.size(); ++i) {
            // The rear door follows its arch, and ends short of the lip.
            const bool is_wing = is_door(finishes[i].node) && (ring > 0 || first == column::front_arch);
            const FaceStyle finish = is_wing ? skin : finishes[i];
            builder.quad(rings[ring + 1][i], rings[ring + 1][i + 1], rings[ring][i + 1], rings[ring][i], finish);
        }
    }
    return rings.back();
}

void add_cabin_side(ModelBuilder& builder, const SurfacePatch& cabin, FaceStyle roof) {
    constexpr std::array<Surface, rail_row> bands{chrome, glass, glass, chrome, paint, paint};
    constexpr std::array posts{column::cowl, column::front_door, column::b_pillar - 1, column::b_pillar,
                               column::quarter - 1};
    for (int i = column::cowl; i < column::deck; ++i) {
        for (int row = 0; row < rail_row; ++row) {
            roof.node = row + 1 < rail_row ? door_at(i) : body;
            roof.material = bands[row] == glass && std::ranges::count(posts, i) > 0 ? trim : bands[row];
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
        } else if (i >= column::deck) {
            middle.node = boot_lid;
        } else if (i < column::roof_front || i >= column::roof_rear) {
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
        glass_material("Glass"),
        fixed_material("Trim", {0.018f, 0.018f, 0.02f}, 0, 0.5f),
        fixed_material("Underside", {0.014f, 0.015f, 0.018f}, 0, 0.9f),
        fixed_material("Chrome", {0.7f, 0.71f, 0.72f}, 0.8f, 0.3f),
        fixed_material("Steel", {0.06f, 0.06f, 0.062f}, 0.4f, 0.55f),
        fixed_material("Alloy", {0.3f, 0.29f, 0.27f}, 0.7f, 0.55f),
        fixed_material("Cloth", {0.11f, 0.105f, 0.1f}, 0, 0.95f),
        fixed_material("White", {0.66f, 0.66f, 0.62f}, 0, 0.5f),
        lamp_material("Headlamp", {0.8f, 0.85f, 0.9f}, {0.75f, 0.85f, 1}),
        glass_material("LampLens"),
        lamp_material("Taillamp", {0.12f, 0.002f, 0.004f}, {0.35f, 0.004f, 0.003f})};
    all[lens].base_color = {0.9f, 0.92f, 0.95f};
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
    ModelBuilder outside;
    add_wall(outside, shape.wall, skin);
    const Line front_lip = add_arch(outside, shape.wall, column::front_arch, axle_z, skin);
    const Line rear_lip = add_arch(outside, shape.wall, column::rear_arch, -axle_z, skin);
    add_cabin_side(outside, shape.cabin, roof);
    add_top(outside, shape.top, skin, roof);

    add_panels(builder, outside.faces(), roof);
    add_fittings(builder, shape);
    add_chassis(builder, shape.wall, front_lip, rear_lip);
    add_interior(builder, shape);
    builder.mirror(std::array<std::uint32_t, 11>{body, bumper_front, bumper_rear, hood, boot_lid, door_front_right,
                                                 door_front_left, door_rear_right, door_rear_left, mirror_right,
                                                 mirror_left});
    add_plates_and_wipers(builder, shape.top);
    add_machinery(builder);
    add_controls(builder);

    constexpr std::array<std::string_view, 11> parts{"Body",          "BumperFront",   "BumperRear",     "Hood",
                                                     "BootLid",       "DoorFrontLeft", "DoorFrontRight", "DoorRearLeft",
                                                     "DoorRearRight", "MirrorLeft",    "MirrorRight"};
    Model model = builder.build(parts, materials());
    model.nodes[mirror_left].parent = door_front_left;
    model.nodes[mirror_right].parent = door_front_right;
    return model;
}

} // namespace crumple::assets
