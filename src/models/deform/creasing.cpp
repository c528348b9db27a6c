#include "models/deform/creasing.hpp"

#include "assets/vertex_arrays.hpp"
#include "models/deform/axes.hpp"

#include <bit>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace crumple::deform {
namespace {

/// In cells. A vertex this near a crease is taken to lie on it, which spares slivers.
constexpr float snap_distance = 0.02f;

float just_before(float side) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(side) - 1); }

/// A triangle gains at most one corner from each side of a cell.
struct Outline {
    std::array<std::uint32_t, 12> corners{};
    std::size_t size = 0;

    void add(std::uint32_t corner) { corners[std::min(size++, corners.size() - 1)] = corner; }
    std::span<const std::uint32_t> all() const { return std::span(corners).first(std::min(size, corners.size())); }
};

/// A vertex of the mesh, as one cell has it.
struct CellVertex {
    std::uint32_t vertex = 0;
    Index3 cell{};
};

class CellCutter {
public:
    CellCutter(Mesh& mesh, const Grid& grid) : mesh_(mesh), grid_(grid) {}

    /// The mesh's indices then refer to the vertices that it returns.
    std::vector<CellVertex> cut() && {
        const std::vector<std::uint32_t> whole = std::exchange(mesh_.indices, {});
        for (std::size_t i = 0; i < whole.size(); i += 3) {
            slice({{whole[i], whole[i + 1], whole[i + 2]}, 3}, 0, {});
        }
        return std::move(vertices_);
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    float along(std::uint32_t vertex, std::size_t axis) const { return mesh_.lattice_places[vertex].*axes[axis]; }

    void slice(Outline outline, std::size_t axis, Index3 cell) {
        if (axis == 3) {
            return add_fan(outline.all(), cell);
        }
        const auto height = [&](std::uint32_t corner) { return along(corner, axis); };
        const auto [lowest, highest] = std::ranges::minmax(outline.all(), {}, height);
        const std::uint32_t last = grid_.nodes[axis] - 2;
        for (cell[axis] = std::min(static_cast<std::uint32_t>(height(lowest)), last);
             cell[axis] < last && static_cast<float>(cell[axis] + 1) < height(highest); ++cell[axis]) {
            slice(take_below(outline, axis, static_cast<float>(cell[axis] + 1)), axis + 1, cell);
        }
        slice(outline, axis + 1, cell);
    }

    Outline take_below(Outline& above, std::size_t axis, float side) {
        const Outline whole = std::exchange(above, {});
        Outline below;
        for (std::uint32_t a = whole.all().back(); const std::uint32_t b : whole.all()) {
            if (std::min(along(a, axis), along(b, axis)) < side && std::max(along(a, axis), along(b, axis)) > side) {
                const std::uint32_t between = crossing(a, b, axis, side);
                below.add(between);
                above.add(between);
            }
            if (along(b, axis) <= side) {
                below.add(b);
            }
            if (along(b, axis) >= side) {
                above.add(b);
            }
            a = b;
        }
        return below;
    }

    // An edge is first cut at the same side from each of its triangles, so its ends are key enough.
    std::uint32_t crossing(std::uint32_t a, std::uint32_t b, std::size_t axis, float side) {
        if (along(a, axis) > along(b, axis)) {
            std::swap(a, b);
        }
        const auto [entry, is_new] = crossings_.try_emplace(std::uint64_t{a} << 32U | b);
        if (is_new) {
            entry->second =
                assets::add_vertex_between(mesh_, a, b, (side - along(a, axis)) / (along(b, axis) - along(a, axis)));
            mesh_.lattice_places.back().*axes[axis] = side;
        }
        return entry->second;
    }

    void add_fan(std::span<const std::uint32_t> corners, Index3 cell) {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            for (const std::uint32_t corner : {corners[0], corners[i - 1], corners[i]}) {
                mesh_.indices.push_back(copy_for(corner, cell));
            }
        }
    }

    std::uint32_t copy_for(std::uint32_t vertex, Index3 cell) {
        newest_copy_.resize(mesh_.positions.size(), none);
        for (std::uint32_t copy = newest_copy_[vertex]; copy != none; copy = older_copy_[copy]) {
            if (vertices_[copy].cell == cell) {
                return copy;
            }
        }
        older_copy_.push_back(std::exchange(newest_copy_[vertex], static_cast<std::uint32_t>(vertices_.size())));
        vertices_.push_back({vertex, cell});
        return newest_copy_[vertex];
    }

    Mesh& mesh_;
    const Grid& grid_;
    std::unordered_map<std::uint64_t, std::uint32_t> crossings_;
    std::vector<CellVertex> vertices_;
    std::vector<std::uint32_t> newest_copy_, older_copy_; ///< A list in `vertices_` for each of the mesh's.
};

std::vector<CellVertex> uncut(const Mesh& mesh, const Grid& grid) {
    std::vector<CellVertex> vertices(mesh.positions.size());
    for (std::uint32_t i = 0; i < vertices.size(); ++i) {
        vertices[i].vertex = i;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            vertices[i].cell[axis] =
                std::min(static_cast<std::uint32_t>(mesh.lattice_places[i].*axes[axis]), grid.nodes[axis] - 2);
        }
    }
    return vertices;
}

} // namespace

void place_in_cells(Mesh& mesh, const CreaseGrid& grid) {
    mesh.lattice_places.resize(mesh.positions.size());
    std::ranges::transform(mesh.positions, mesh.lattice_places.begin(), [&](Vec3 position) {
        Vec3 place = grid.place_of(position);
        for (const auto axis : axes) {
            const auto side = static_cast<float>(static_cast<std::uint32_t>(place.*axis + 0.5f));
            place.*axis = grid.is_creased && std::abs(place.*axis - side) < snap_distance ? side : place.*axis;
        }
        return place;
    });
    const std::vector<CellVertex> vertices =
        grid.is_creased ? CellCutter(mesh, grid.regular).cut() : uncut(mesh, grid.regular);

    // A counting sort.
    std::vector<std::uint32_t> next(grid.regular.node_count() + 1);
    for (const CellVertex& each : vertices) {
        ++next[grid.regular.number(each.cell) + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<std::uint32_t> order(vertices.size());
    std::vector<std::uint32_t> new_index(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        new_index[i] = next[grid.regular.number(vertices[i].cell)]++;
        order[new_index[i]] = vertices[i].vertex;
    }
    assets::gather_vertices(mesh, order);
    for (std::uint32_t& index : mesh.indices) {
        index = new_index[index];
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto near = static_cast<float>(vertices[i].cell[axis]);
            float& place = mesh.lattice_places[new_index[i]].*axes[axis];
            place = std::clamp(place, near, just_before(near + 1));
        }
    }
}

InCell in_cell(Vec3 place) {
    InCell found;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        found.cell[axis] = static_cast<std::uint32_t>(place.*axes[axis]);
        const auto near = static_cast<float>(found.cell[axis]);
        found.share.*axes[axis] = place.*axes[axis] == just_before(near + 1) ? 1 : place.*axes[axis] - near;
    }
    return found;
}

} // namespace crumple::deform
