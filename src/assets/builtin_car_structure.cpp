#include "assets/builtin_car.hpp"

namespace crumple::assets::car {
namespace {

/// The same line, moved to the plane between the two halves.
Line centered(Line line) {
    for (Vec3& point : line) {
        point.x = 0;
    }
    return line;
}

/// A dark wall behind a bumper, hanging from its top edge, with a step that reads as the crash beam.
void add_bumper_backing(ModelBuilder& builder, const SurfacePatch& wall, int first, int last, int rows) {
    const auto line = [&](int row, float setback) {
        Line points;
        for (int i = first; i <= last; ++i) {
            // Every other column is enough out of sight. The last is kept, to close the gap.
            const int from = setback == 0 || i == last ? i : first + (i - first) / 2 * 2;
            const Vec3 point = wall.at(from, row);
            const float share = std::min(1.0f, (std::abs(point.z) - 1.68f) / 0.4f);
            points.push_back({point.x * (1 - setback), point.y, point.z - std::copysign(setback * share, point.z)});
        }
        return points;
    };
    const FaceStyle finish = builder.finish(body, underside);
    const std::array lines{line(1, 0.16f), line(3, 0.07f), line(rows - 1, 0.07f), line(rows, 0)};
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        builder.strip(lines[i], lines[i + 1], finish);
    }
    builder.strip(centered(lines[0]), lines[0], finish);
}

void add_floor(ModelBuilder& builder, const SurfacePatch& wall) {
    constexpr float well_x = 0.56f;
    constexpr float well_reach = 0.36f;
    const float y = wall.at(column::front_door, 0).y;
    Line edge{{well_x, y + 0.03f, axle_z + 0.5f}, {well_x, y, axle_z}, {well_x, y, axle_z - well_reach}};
    for (int i = column::front_door; i <= column::rear_arch; i += 2) {
        edge.push_back(wall.at(i, 0));
    }
    edge.insert(edge.end(),
                {{well_x, y, well_reach - axle_z}, {well_x, y, -axle_z}, {well_x, y + 0.08f, -axle_z - 0.5f}});
    builder.strip(centered(edge), edge, builder.finish(body, underside));
}

void add_engine_bay(ModelBuilder& builder, const SurfacePatch& top) {
    constexpr float floor_y = -0.2f;
    Line rim;
    for (int row = spine_row; row > 1; --row) {
        rim.push_back(top.at(column::nose_corner, row));
    }
    for (int i = column::nose_corner; i < column::cowl; ++i) {
        rim.push_back(top.at(i, 1));
    }
    for (int row = 1; row <= spine_row; ++row) {
        rim.push_back(top.at(column::cowl, row));
    }
    Line floor;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const Vec3 point = rim[i + 1 == rim.size() ? i : i / 3 * 3];
        floor.push_back({0.75f * point.x, floor_y, std::min(point.z, 1.88f)});
    }
    const FaceStyle finish = builder.finish(body, underside);
    builder.strip(rim, floor, finish);
    builder.strip(floor, centered(floor), finish);

    // Half of the engine, lying across the bay, with a bright cover.
    const auto block = [&](std::initializer_list<Vec2> side, float half_width, Surface surface) {
        Line outer;
        for (const Vec2 point : side) {
            outer.push_back({half_width, point.y, point.x});
        }
        builder.strip(outer, centered(outer), builder.finish(body, surface));
        builder.quad(outer[3], outer[2], outer[1], outer[0], builder.finish(body, surface));
    };
    block({{1.68f, floor_y}, {1.62f, -0.07f}, {1.26f, -0.03f}, {1.22f, floor_y}}, 0.34f, trim);
    block({{1.56f, -0.07f}, {1.54f, -0.03f}, {1.36f, -0.01f}, {1.34f, -0.05f}}, 0.27f, chrome);
}

} // namespace

void add_structure(ModelBuilder& builder, const Shape& shape) {
    add_bumper_backing(builder, shape.wall, 0, column::front_arch, front_bumper_rows);
    add_bumper_backing(builder, shape.wall, column::rear_arch + arch_columns, column::last, rear_bumper_rows);
    add_floor(builder, shape.wall);
    add_engine_bay(builder, shape.top);
}

} // namespace crumple::assets::car
