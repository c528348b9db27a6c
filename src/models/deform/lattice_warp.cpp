#include "models/deform/lattice_warp.hpp"

#include "models/deform/axes.hpp"

namespace crumple::deform {
namespace {

constexpr Bounds everywhere{Bounds().max, Bounds().min};

/// The cells around a node. Those at the sides of the grid go on for ever.
Bounds reach_of(const Grid& grid, Index3 node) {
    Bounds reach = box_around(grid.position(node), grid.cell_size() * (1 + on_plane));
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (node[axis] == 0) {
            reach.min.*axes[axis] = everywhere.min.x;
        }
        if (node[axis] + 1 == grid.nodes[axis]) {
            reach.max.*axes[axis] = everywhere.max.x;
        }
    }
    return reach;
}

} // namespace

bool LatticeWarp::is_current(const Lattice& lattice) const {
    return lattice_ && lattice_->offsets().data() == lattice.offsets().data();
}

void LatticeWarp::change_to(const Lattice& lattice) {
    const Grid& grid = lattice.grid();
    change_ = {};
    if (lattice_ && lattice_->grid() != grid) {
        change_ = everywhere;
        weights_.clear();
    } else {
        grid.all_nodes().for_each([&](Index3 node) {
            const std::uint32_t number = grid.number(node);
            if (lattice.offsets()[number] != (lattice_ ? lattice_->offsets()[number] : Vec3{})) {
                change_ = merged(change_, reach_of(grid, node));
            }
        });
    }
    lattice_ = lattice;
}

bool LatticeWarp::has_changed(const Bounds& box) const { return overlap(change_, box); }

std::span<const Weights> LatticeWarp::weights_of(std::uint32_t mesh, std::uint32_t cluster,
                                                 std::span<const Vec3> positions) {
    weights_.resize(std::max<std::size_t>(weights_.size(), mesh + 1));
    weights_[mesh].resize(std::max<std::size_t>(weights_[mesh].size(), cluster + 1));
    std::vector<Weights>& weights = weights_[mesh][cluster];
    if (weights.empty()) {
        weights.reserve(positions.size());
        for (const Vec3 position : positions) {
            weights.push_back(lattice_->grid().weights_at(position));
        }
    }
    return weights;
}

void LatticeWarp::apply(std::uint32_t mesh, std::uint32_t cluster, const Bounds&, const Vertices& rest,
                        Cluster& moved) {
    const Grid& grid = lattice_->grid();
    const std::span<const Vec3> offsets = lattice_->offsets();
    const std::span<const Weights> weights = weights_of(mesh, cluster, rest.positions);
    std::ranges::copy(rest.positions, moved.positions.begin());
    std::ranges::copy(rest.normals, moved.normals.begin());
    std::ranges::copy(rest.tangents, moved.tangents.begin());
    moved.bounds = {};
    for (std::size_t i = 0; i < weights.size(); ++i) {
        const Vec3 target = rest.positions[i] + grid.interpolate(weights[i], offsets);
        moved.bounds = merged(moved.bounds, target);
        if (target == rest.positions[i]) {
            continue;
        }
        const Mat3 stretch = diagonal(splat(1)) + grid.gradient(weights[i], offsets);
        moved.positions[i] = target;
        moved.normals[i] = normalized(cofactors(stretch) * rest.normals[i], rest.normals[i]);
        if (!rest.tangents.empty()) {
            const Vec4 tangent = rest.tangents[i];
            const Vec3 along = normalized(stretch * Vec3{tangent.x, tangent.y, tangent.z}, {1, 0, 0});
            moved.tangents[i] = {along.x, along.y, along.z, tangent.w};
        }
    }
}

} // namespace crumple::deform
