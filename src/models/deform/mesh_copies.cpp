#include "models/deform/mesh_copies.hpp"

#include "core/vector.hpp"

#include <algorithm>
#include <cstring>

namespace crumple::deform {
namespace {

template <class T>
bool equals(const std::vector<T>& array, std::size_t first, std::size_t count,
            const std::array<T, cluster_size>& values) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that must be equal
    return array.empty() || std::memcmp(&array[first], values.data(), count * sizeof(T)) == 0;
}

template <class T>
void write(std::vector<T>& array, std::size_t first, std::size_t count, const std::array<T, cluster_size>& values) {
    if (!array.empty()) {
        std::memcpy(&array[first], values.data(), count * sizeof(T));
    }
}

} // namespace

/// One walk down the tree of one mesh.
struct MeshCopies::Pass {
    std::uint32_t index;
    const Mesh& mesh;
    std::span<const Bounds> tree;
    Copy& copy;
    Warp& warp;
    Cluster& moved;
    bool everywhere;
    std::uint32_t first_changed = 0, end_changed = 0;

    /// Returns whether a vertex changed.
    bool walk(Branch branch) {
        if (!everywhere && !warp.has_changed(tree[branch.node])) {
            return false;
        }
        if (branch.clusters == 1) {
            return update_leaf(branch);
        }
        const bool left = walk(branch.left());
        const bool right = walk(branch.right());
        if (left || right) {
            copy.tree[branch.node] = merged(copy.tree[branch.left().node], copy.tree[branch.right().node]);
        }
        return left || right;
    }

    bool update_leaf(Branch leaf) {
        const Vertices rest = cluster_of(mesh, leaf.first);
        warp.apply(index, leaf.first, tree[leaf.node], rest, moved);

        const std::uint32_t first = leaf.first * cluster_size;
        const auto count = static_cast<std::uint32_t>(rest.positions.size());
        const auto is_shown_by = [&](const auto& arrays) {
            return equals(arrays.positions, first, count, moved.positions) &&
                   equals(arrays.normals, first, count, moved.normals) &&
                   equals(arrays.tangents, first, count, moved.tangents);
        };
        if (copy.tree.empty() ? is_shown_by(mesh) : is_shown_by(copy)) {
            return false;
        }
        if (copy.tree.empty()) {
            copy = {mesh.positions, mesh.normals, mesh.tangents, {tree.begin(), tree.end()}};
        }
        write(copy.positions, first, count, moved.positions);
        write(copy.normals, first, count, moved.normals);
        write(copy.tangents, first, count, moved.tangents);
        copy.tree[leaf.node] = moved.bounds;
        first_changed = end_changed == 0 ? first : first_changed;
        end_changed = first + count;
        return true;
    }
};

void MeshCopies::refresh(const Skin& skin, Warp& warp, bool from_scratch) {
    const std::vector<Mesh>& meshes = skin.model()->meshes;
    copies_.resize(meshes.size());
    Cluster moved;
    for (std::uint32_t index = 0; index < meshes.size(); ++index) {
        Copy& copy = copies_[index];
        Pass pass{index, meshes[index], skin.tree(index), copy, warp, moved, from_scratch && !copy.tree.empty()};
        if (pass.tree.empty() || !pass.walk(root_of(pass.mesh))) {
            continue;
        }
        auto entry = std::ranges::lower_bound(listed_, index, {}, &DeformedMesh::mesh);
        if (entry == listed_.end() || entry->mesh != index) {
            entry = listed_.insert(entry, {index, copy.positions, copy.normals, copy.tangents});
        }
        entry->bounds = copy.tree.front();
        ++entry->version;
        entry->first_changed = pass.first_changed;
        entry->changed_count = pass.end_changed - pass.first_changed;
    }
}

} // namespace crumple::deform
