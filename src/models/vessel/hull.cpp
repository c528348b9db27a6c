#include "models/vessel/hull.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "models/vessel/sealing.hpp"
#include "models/vessel/simplification.hpp"
#include "physics/solid.hpp"

#include <set>

namespace crumple::vessel {
namespace {

/// Waves are treated as flat across a triangle, so a model's edges are split down to this fraction of the hull's size.
constexpr float longest_edge = 1.0f / 8;
/// In a step. They cost about twice what the usual cells of a box do.
constexpr std::size_t most_triangles = 640;
constexpr int tile_side = 4;

std::vector<Triangle> box_triangles(Vec3 half) {
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (unsigned i = 0; i < 8; ++i) {
        const auto side = [&](unsigned bit) { return (i & bit) != 0 ? 1.0f : -1.0f; };
        corners.push_back(scaled(half, {side(1), side(2), side(4)}));
    }
    return triangles_of(corners, {1, 3, 7, 1, 7, 5, 0, 4, 6, 0, 6, 2, 2, 6, 7, 2, 7, 3,
                                  0, 1, 5, 0, 5, 4, 4, 5, 7, 4, 7, 6, 0, 2, 3, 0, 3, 1});
}

void add_halved(Triangle triangle, float limit, std::vector<Triangle>& small) {
    const auto edge = [&](std::size_t i) { return length(triangle[(i + 1) % 3] - triangle[i]); };
    while (edge(0) < std::max(edge(1), edge(2))) {
        std::ranges::rotate(triangle, triangle.begin() + 1);
    }
    if (edge(0) <= limit) {
        small.push_back(triangle);
        return;
    }
    const Vec3 middle = (triangle[0] + triangle[1]) / 2;
    add_halved({triangle[0], middle, triangle[2]}, limit, small);
    add_halved({middle, triangle[1], triangle[2]}, limit, small);
}

void lay_out(const std::vector<Triangle>& triangles, Hull& hull) {
    hull.triangles = blocks_of(triangles);
    hull.drag_areas = drag_areas(triangles);
    hull.bottom = bottom_of(triangles, hull.bounds);
    Hasher hasher;
    hasher.add_all(triangles);
    hull.hash = hasher.value();
}

void add_tile(Vec3 first, Vec3 counts, Cells& cells) {
    const std::size_t tile = cells.present.size();
    cells.corners.resize(tile / lane_count + 1);
    cells.corners.back().set(tile % lane_count, scaled(first - counts / 2, cells.size));
    Lanes& present = cells.present.emplace_back();
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::size_t row = lane / tile_side;
        const Vec3 place{static_cast<float>(lane % tile_side), 0, static_cast<float>(row)};
        cells.offsets.set(lane, scaled(place + splat(0.5f), cells.size));
        present[lane] = first.x + place.x < counts.x && first.z + place.z < counts.z ? 1 : 0;
    }
}

Cells cells_of(Vec3 size, Vec3 counts) {
    Cells cells{{size.x / counts.x, size.y / counts.y, size.z / counts.z}};
    for (int y = 0; y < static_cast<int>(counts.y); ++y) {
        for (int z = 0; z < static_cast<int>(counts.z); z += tile_side) {
            for (int x = 0; x < static_cast<int>(counts.x); x += tile_side) {
                add_tile({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}, counts, cells);
            }
        }
    }
    return cells;
}

/// A duplicate face would displace its water twice.
void drop_repeats(std::vector<Triangle>& triangles) {
    const auto is_before = [](const Triangle& a, const Triangle& b) {
        return std::ranges::lexicographical_compare(a, b, comes_before);
    };
    std::set<Triangle, decltype(is_before)> seen;
    std::erase_if(triangles, [&](Triangle triangle) {
        std::ranges::rotate(triangle, std::ranges::min_element(triangle, comes_before));
        return !seen.insert(triangle).second;
    });
}

Result<std::vector<Triangle>> placed_triangles(const HullDesc& desc, const Model& model, Vec3 scale) {
    std::vector<bool> shown(model.nodes.size(), true);
    if (!desc.node.empty()) {
        CRUMPLE_TRY_ASSIGN(shown, within("node", assets::select_nodes(model, std::span(&desc.node, 1))));
    }
    const Affine placement = to_affine({}, scale) * to_affine({desc.position, normalized(desc.rotation)}, desc.scale);
    std::vector<Triangle> all;
    for (const Mesh& mesh : assets::baked_solid(model, shown, placement).meshes) {
        std::ranges::copy(triangles_of(mesh.positions, mesh.indices), std::back_inserter(all));
    }
    drop_repeats(all);
    return all;
}

Error no_volume(const HullDesc& desc) {
    return fail(ErrorCode::shape, "model", "'{}' encloses no volume{}", desc.model,
                desc.convex ? "" : "; if its faces point both ways, set convex");
}

} // namespace

HullPtr box_hull(Vec3 size, Vec3 cells) {
    auto hull = std::make_shared<Hull>(Hull{.cells = cells_of(size, cells),
                                            .bounds = box_around({}, size / 2),
                                            .solid = solid_box(size.x * size.y * size.z, size / 2),
                                            .collider = BoxShape{size / 2}});
    lay_out(box_triangles(size / 2), *hull);
    return hull;
}

const Hull& unit_box() {
    static const HullPtr hull = box_hull(splat(1), splat(4));
    return *hull;
}

Result<HullPtr> model_hull(const HullDesc& desc, const Model& model, Vec3 scale) {
    constexpr float largest = 2e4f;   // m
    constexpr float thinnest = 1e-6f; // Of a cube as long as the hull.
    CRUMPLE_TRY_ASSIGN(std::vector<Triangle> surface, placed_triangles(desc, model, scale));
    const std::vector<Vec3> corners = corners_of(surface);
    if (corners.empty()) {
        return no_volume(desc);
    }
    auto hull = std::make_shared<Hull>(Hull{.bounds = assets::bounds_of(corners), .collider = ConvexShape{corners}});
    const float span = length(hull->bounds.max - hull->bounds.min);
    if (!std::isfinite(span) || length(center(hull->bounds)) + span > largest) {
        return fail(ErrorCode::range, "model", "'{}' reaches further than {} m; give it a scale", desc.model, largest);
    }
    if (desc.convex) {
        const Result<physics::SolidPtr> wrapped = physics::make_solid(hull->collider);
        const MeshShape skin = wrapped ? physics::triangles(**wrapped) : MeshShape{};
        surface = triangles_of(skin.vertices, skin.indices);
    }
    seal(surface);
    if (enclosed(surface, center(hull->bounds)).mass < 0) {
        std::ranges::for_each(surface, std::ranges::reverse);
    }
    hull->solid = enclosed(surface, center(hull->bounds));
    if (hull->volume() <= thinnest * span * span * span) {
        return no_volume(desc);
    }
    std::vector<Triangle> small;
    for (const Triangle& triangle : surface) {
        add_halved(triangle, longest_edge * span, small);
    }
    lay_out(small, *hull);
    if (small.size() > most_triangles) {
        hull->coarse = std::make_shared<const Hull>(Hull{
            .triangles = blocks_of(simplified(small, most_triangles)), .bounds = hull->bounds, .solid = hull->solid});
    }
    return HullPtr(std::move(hull));
}

} // namespace crumple::vessel
