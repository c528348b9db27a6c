#include "assets/gltf/skins.hpp"

#include "assets/vertex_transform.hpp"

namespace crumple::assets::gltf {
namespace {

const Affine& joint_of(const Influences& set, std::size_t slot, std::span<const Affine> joints) {
    const float joint = set.joints.values[slot];
    if (joint < 0 || joint >= static_cast<float>(joints.size())) {
        set.source.refuse("holds the joint {}, but its skin has {} joints", joint, joints.size());
    }
    return joints[static_cast<std::size_t>(joint)];
}

Affine blended(std::span<const Influences> sets, std::size_t vertex, std::span<const Affine> joints) {
    Affine sum{{}, {}, {}, {}};
    float total = 0;
    for (const Influences& set : sets) {
        for (std::size_t slot = 4 * vertex; slot < 4 * vertex + 4; ++slot) {
            if (const float weight = set.weights.values[slot]; weight > 0) {
                const Affine& joint = joint_of(set, slot, joints);
                sum = {sum.x + joint.x * weight, sum.y + joint.y * weight, sum.z + joint.z * weight,
                       sum.origin + joint.origin * weight};
                total += weight;
            }
        }
    }
    return total > 0 ? Affine{sum.x / total, sum.y / total, sum.z / total, sum.origin / total}
                     : joint_of(sets.front(), 4 * vertex, joints);
}

} // namespace

std::vector<Affine> global_transforms(const Asset& asset, std::span<const TreeNode> tree) {
    const JsonView nodes = asset["nodes"];
    std::vector<Affine> globals(tree.size());
    for (const TreeNode& node : tree) {
        const Affine local = local_transform(nodes.at(node.index));
        globals[node.index] = node.parent ? globals[*node.parent] * local : local;
    }
    return globals;
}

std::vector<Affine> joint_matrices(Asset& asset, const JsonView& skin, std::span<const Affine> globals) {
    const JsonView joints = skin["joints"];
    const JsonView inverse_binds = skin["inverseBindMatrices"];
    asset.charge_memory(joints.size() * sizeof(Affine), joints);
    std::vector<Affine> matrices =
        inverse_binds ? read_matrices(asset, inverse_binds) : std::vector<Affine>(joints.size());
    if (matrices.size() < joints.size()) {
        inverse_binds.refuse("has {} matrices for {} joints", matrices.size(), joints.size());
    }
    matrices.resize(joints.size());
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        matrices[i] = globals[joints.at(i).index_into(asset["nodes"])] * matrices[i];
    }
    return matrices;
}

void pose_mesh(Mesh& mesh, std::span<const Influences> sets, const SkinPose& pose) {
    transform_vertices(
        mesh, [&](std::size_t vertex) { return VertexTransform(pose.to_node * blended(sets, vertex, pose.joints)); });
}

} // namespace crumple::assets::gltf
