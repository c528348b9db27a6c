#include "models/deform/binding.hpp"

#include "models/deform/grid.hpp"

#include <algorithm>

namespace crumple::deform {
namespace {

/// The tetrahedron runs from the cell's lowest corner to its highest, first along the axis on which the point has come
/// furthest. Neighbouring cells then agree on the side between them, so the mesh does not crack.
std::pair<assets::Joints, Vec4> bind_vertex(const Grid& grid, Vec3 point) {
    const Weights cell = grid.weights_at(point);
    std::array<float, 3> progress{};
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            progress[axis] += (corner >> axis & 1U) != 0 ? cell.corners[corner] : 0;
        }
    }
    std::array<std::uint32_t, 3> order{0, 1, 2};
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t axis) { return progress[axis]; });

    const std::array corners{0U, 1U << order[0], 1U << order[0] | 1U << order[1], 7U};
    const std::array shares{std::max(0.0f, 1 - progress[order[0]]), progress[order[0]] - progress[order[1]],
                            progress[order[1]] - progress[order[2]], progress[order[2]]};
    assets::Joints joints;
    for (std::size_t i = 0; i < 4; ++i) {
        // glTF wants joint 0 wherever the weight is 0.
        joints.indices[i] = static_cast<std::uint16_t>(shares[i] > 0 ? grid.corner(cell.first_node, corners[i]) : 0);
    }
    return {joints, {shares[0], shares[1], shares[2], shares[3]}};
}

} // namespace

assets::Skinning bind(const Model& baked, const std::vector<bool>& deforming, const Lattice& lattice) {
    const Grid& grid = lattice.grid();
    assets::Skinning skinning;
    grid.all_nodes().for_each([&](Index3 node) {
        skinning.bound_at.push_back(grid.position(node));
        skinning.now_at.push_back(grid.position(node) + lattice.offsets()[grid.number(node)]);
    });
    skinning.joints.resize(baked.meshes.size());
    skinning.weights.resize(baked.meshes.size());
    for (std::size_t node = 0; node < baked.nodes.size(); ++node) {
        for (const std::uint32_t mesh : deforming[node] ? baked.nodes[node].meshes : std::vector<std::uint32_t>()) {
            for (const Vec3 position : baked.meshes[mesh].positions) {
                const auto [joints, weights] = bind_vertex(grid, position);
                skinning.joints[mesh].push_back(joints);
                skinning.weights[mesh].push_back(weights);
            }
        }
    }
    return skinning;
}

} // namespace crumple::deform
