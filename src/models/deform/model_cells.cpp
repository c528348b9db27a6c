#include "models/deform/model_cells.hpp"

#include "models/deform/axes.hpp"
#include "models/deform/slicing.hpp"

#include <algorithm>

namespace crumple::deform {
namespace {

constexpr float smallest_cell = 0.05f; // m

/// Makes the cells as nearly cubic as their number allows.
Grid grid_over(const Bounds& box, std::uint32_t max_cells) {
    Grid grid{box_around(center(box), max(half_extents(box), splat(1e-3f)))};
    while (true) {
        const std::size_t axis = longest_axis({{}, grid.cell_size()});
        Grid finer = grid;
        ++finer.nodes[axis];
        const std::uint32_t cells = (finer.nodes[0] - 1) * (finer.nodes[1] - 1) * (finer.nodes[2] - 1);
        if (cells > max_cells || finer.cell_size().*axes[axis] < smallest_cell) {
            return grid;
        }
        grid = finer;
    }
}

constexpr std::uint32_t no_cell = 0xffffffff;

/// The cell that a point is well inside.
std::uint32_t cell_around(const Grid& grid, Vec3 point) {
    const Vec3 at = grid.coordinates(point);
    Index3 cell{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        cell[axis] = static_cast<std::uint32_t>(std::max(at.*axes[axis], 0.0f));
        if (std::abs(at.*axes[axis] - static_cast<float>(cell[axis]) - 0.5f) > 0.5f - on_plane ||
            cell[axis] + 1 >= grid.nodes[axis]) {
            return no_cell;
        }
    }
    return grid.number(cell);
}

class Cutter {
public:
    explicit Cutter(const Grid& grid) : grid_(grid), points_(grid.node_count()), crossings_(grid.node_count()) {}

    void add(const Mesh& mesh) {
        std::vector<std::uint32_t> cells(mesh.positions.size());
        std::ranges::transform(mesh.positions, cells.begin(), [&](Vec3 point) { return cell_around(grid_, point); });
        std::vector<bool> added(cells.size());
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const std::span<const std::uint32_t> corners = std::span(mesh.indices).subspan(first, 3);
            const std::uint32_t cell = cells[corners[0]];
            if (cell == no_cell || cells[corners[1]] != cell || cells[corners[2]] != cell) {
                add_sliced(triangle_at(mesh.positions, mesh.indices, first));
                continue;
            }
            for (const std::uint32_t vertex : corners) {
                if (!added[vertex]) {
                    added[vertex] = true;
                    points_[cell].push_back(mesh.positions[vertex]);
                }
            }
        }
    }

    std::vector<std::vector<Vec3>> finish() {
        std::vector<std::vector<Vec3>> filled;
        grid_.all_cells().for_each([&](Index3 cell) {
            std::vector<Vec3>& points = points_[grid_.number(cell)];
            const bool has_surface = !points.empty();
            IndexRange{cell, {cell[0] + 1, cell[1] + 1, cell[2] + 1}}.for_each([&](Index3 node) {
                if (is_surrounded(node)) {
                    points.push_back(grid_.position(node));
                }
            });
            if (has_surface || points.size() == 8) {
                filled.push_back(std::move(points));
            }
        });
        return filled;
    }

private:
    void add_sliced(const Polygon& triangle) {
        polygons_.clear();
        slice(grid_, triangle, polygons_);
        for (const CellPolygon& clipped : polygons_) {
            for (const Vec3 point : clipped.polygon.points()) {
                points_[grid_.number(clipped.cell)].push_back(point);
                note_crossing(point);
            }
        }
    }

    void note_crossing(Vec3 point) {
        const IndexRange near = grid_.nodes_around({point, point});
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t u = (axis + 1) % 3;
            const std::size_t v = (axis + 2) % 3;
            if (near.first[u] == near.last[u] && near.first[v] == near.last[v]) {
                Index3 line = near.first;
                line[axis] = 0;
                Bounds& span = crossings_[grid_.number(line)];
                span.min.*axes[axis] = std::min(span.min.*axes[axis], point.*axes[axis]);
                span.max.*axes[axis] = std::max(span.max.*axes[axis], point.*axes[axis]);
            }
        }
    }

    /// Whether there is surface on both sides of a node along every axis. Unlike counting crossings, this does not
    /// mind holes, double walls or an interior.
    bool is_surrounded(Index3 node) const {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            Index3 line = node;
            line[axis] = 0;
            const Bounds& span = crossings_[grid_.number(line)];
            const float at = grid_.plane(axis, node[axis]);
            const float margin = on_plane * grid_.cell_size().*axes[axis];
            if (at < span.min.*axes[axis] + margin || at > span.max.*axes[axis] - margin) {
                return false;
            }
        }
        return true;
    }

    Grid grid_;
    std::vector<std::vector<Vec3>> points_; ///< By each cell's lowest node.
    /// The first and last surface crossings on the grid lines that start at each node.
    std::vector<Bounds> crossings_;
    std::vector<CellPolygon> polygons_;
};

} // namespace

std::vector<std::vector<Vec3>> points_by_cell(const Model& baked, std::uint32_t max_cells) {
    Bounds box;
    for (const Mesh& mesh : baked.meshes) {
        for (const std::uint32_t vertex : mesh.indices) {
            box = merged(box, mesh.positions[vertex]);
        }
    }
    if (is_empty(box)) {
        return {};
    }
    Cutter cutter(grid_over(box, max_cells));
    for (const Mesh& mesh : baked.meshes) {
        cutter.add(mesh);
    }
    return cutter.finish();
}

} // namespace crumple::deform
