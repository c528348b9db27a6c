#include "models/deform/deformed_model.hpp"

#include "models/deform/cell_kernel.hpp"
#include "platform/float_mode.hpp"

namespace crumple::deform {
namespace {

BentCell bent_cell(const CreaseGrid& grid, std::uint32_t first_node, const Folds& folds) {
    BentCell cell;
    std::array<Vec3, 8> corners;
    for (std::uint32_t i = 0; i < 8; ++i) {
        const std::uint32_t node = grid.regular.corner(first_node, i);
        cell.offsets[i] = folds.offsets[node];
        cell.wear[i] = folds.wear[node];
        corners[i] = grid.rest[node] + folds.offsets[node];
    }
    for (std::size_t i = 0; i < 4; ++i) {
        cell.edges[0][i] = corners[2 * i + 1] - corners[2 * i];
        cell.edges[1][i] = corners[i + (i & 2) + 2] - corners[i + (i & 2)];
        cell.edges[2][i] = corners[i + 4] - corners[i];
    }
    return cell;
}

/// Puts back, at the end of its scope, the values that a kernel may overwrite past the end of its work.
template <class T> class Overrun {
public:
    Overrun(std::vector<T>& values, std::size_t first) : place_(values.empty() ? nullptr : &values[first]) {
        if (place_ != nullptr) {
            std::copy_n(place_, lane_count, kept_.begin());
        }
    }
    ~Overrun() {
        if (place_ != nullptr) {
            std::ranges::copy(kept_, place_);
        }
    }
    Overrun(const Overrun&) = delete;
    Overrun& operator=(const Overrun&) = delete;

private:
    T* place_;
    std::array<T, lane_count> kept_;
};

CellChanges changes_between(const Skin& skin, const Folds* before, const Folds& now) {
    std::vector<std::uint8_t> has_changed(now.offsets.size());
    for (std::size_t node = 0; node < has_changed.size(); ++node) {
        const bool is_same = before != nullptr
                                 ? now.offsets[node] == before->offsets[node] && now.wear[node] == before->wear[node]
                                 : now.offsets[node] == Vec3{} && now.wear[node] == Vec2{};
        has_changed[node] = is_same ? 0 : 1;
    }
    CellChanges changes{std::vector(skin.runs.cells.size(), unchanged)};
    // After these passes along each axis, a cell's first node says whether any of its eight has changed.
    for (const std::uint32_t corner : {1U, 2U, 4U}) {
        const std::span ahead = std::span(has_changed).subspan(skin.grid.regular.corner(0, corner));
        for (std::size_t node = 0; node < ahead.size(); ++node) {
            has_changed[node] |= ahead[node];
        }
    }
    std::uint32_t count = 0;
    for (std::size_t i = 0; i < changes.places.size(); ++i) {
        changes.places[i] = has_changed[skin.runs.cells[i]] != 0 ? count++ : unchanged;
    }
    changes.cells.reserve(count);
    for (std::size_t i = 0; i < changes.places.size(); ++i) {
        if (changes.places[i] != unchanged) {
            changes.cells.push_back(bent_cell(skin.grid, skin.runs.cells[i], now));
        }
    }
    return changes;
}

void bend_mesh(Simd simd, std::uint32_t index, const CellChanges& changes, MeshCopies& copies) {
    const CellRuns::OfMesh& mesh = copies.skin().runs.meshes[index];
    const auto has_changed = [&](const CellRuns::Run& run) { return changes.places[run.cell] != unchanged; };
    auto from = std::ranges::find_if(mesh.runs, has_changed);
    if (from == mesh.runs.end()) {
        return;
    }
    const Mesh& rest = copies.skin().model->meshes[index];
    MeshCopy& copy = copies.edit(index);
    const std::uint32_t first_vertex = from->first;
    std::uint32_t end_vertex = 0;
    while (from != mesh.runs.end()) {
        const auto to = std::find_if_not(from, mesh.runs.end(), has_changed);
        end_vertex = to[-1].first + to[-1].count;
        const Overrun positions(copy.positions, end_vertex);
        const Overrun normals(copy.normals, end_vertex);
        const Overrun tangents(copy.tangents, end_vertex);
        const Overrun wear(copy.wear, end_vertex);
        bend_runs(simd, rest, mesh, {from, to}, changes, copy);
        from = std::find_if(to, mesh.runs.end(), has_changed);
    }
    copies.publish(index, bounds_of_copy(simd, std::span(copy.positions).first(rest.positions.size())), first_vertex,
                   end_vertex);
}

} // namespace

MeshCopies& DeformedModel::copies() {
    if (!copies_) {
        copies_ = std::make_unique<MeshCopies>(skin_);
    }
    return *copies_;
}

std::span<const DeformedMesh> DeformedModel::show(const FoldsPtr& folds) {
    if (folds == shown_) {
        return meshes();
    }
    if (folds) {
        const FloatMode mode;
        const CellChanges changes = changes_between(*skin_, shown_.get(), *folds);
        for (const std::uint32_t mesh : skin_->deforming) {
            bend_mesh(simd_, mesh, changes, copies());
        }
    } else {
        copies().reset();
    }
    shown_ = folds;
    return meshes();
}

} // namespace crumple::deform
