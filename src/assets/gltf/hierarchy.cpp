#include "assets/gltf/hierarchy.hpp"

#include "assets/gltf/accessors.hpp"
#include "assets/limits.hpp"
#include "core/vector.hpp"

namespace crumple::assets::gltf {
namespace {

using Parents = std::vector<std::optional<std::uint32_t>>;

Parents read_parents(const JsonView& nodes) {
    Parents parents(nodes.size());
    for (std::uint32_t node = 0; node < parents.size(); ++node) {
        const JsonView children = nodes.at(node)["children"];
        for (std::size_t i = 0; i < children.size(); ++i) {
            const std::uint32_t child = children.at(i).index_into(nodes);
            if (parents[child]) {
                children.at(i).refuse("makes node {} a child again; it is already under node {}", child,
                                      *parents[child]);
            }
            parents[child] = node;
        }
    }
    return parents;
}

std::vector<std::uint32_t> parents_first(const JsonView& nodes, const Parents& parents) {
    std::vector<std::uint32_t> order;
    std::vector<bool> placed(parents.size());
    std::vector<std::uint32_t> ancestors;
    for (std::uint32_t start = 0; start < parents.size(); ++start) {
        for (std::optional node = start; node && !placed[*node]; node = parents[*node]) {
            if (ancestors.size() == parents.size()) {
                nodes.at(*node).refuse("is its own ancestor: the nodes form a cycle");
            }
            ancestors.push_back(*node);
        }
        for (; !ancestors.empty(); ancestors.pop_back()) {
            order.push_back(ancestors.back());
            placed[ancestors.back()] = true;
        }
    }
    return order;
}

std::vector<bool> scene_roots(const Asset& asset) {
    const JsonView nodes = asset["nodes"];
    const JsonView scenes = asset["scenes"];
    std::vector<bool> roots(nodes.size(), scenes.size() == 0);
    if (scenes.size() > 0) {
        const JsonView listed = (asset["scene"] ? asset["scene"].item_of(scenes) : scenes.at(0))["nodes"];
        for (std::size_t i = 0; i < listed.size(); ++i) {
            roots[listed.at(i).index_into(nodes)] = true;
        }
    }
    return roots;
}

Vec3 vector_of(const JsonView& value, float fallback) {
    const auto [x, y, z] = value.numbers<3>({fallback, fallback, fallback});
    return {x, y, z};
}

} // namespace

std::vector<TreeNode> node_tree(const Asset& asset) {
    const JsonView nodes = asset["nodes"];
    nodes.limit(nodes.size(), max_nodes, "nodes");
    const Parents parents = read_parents(nodes);
    std::vector<bool> in_scene = scene_roots(asset);
    std::vector<TreeNode> tree;
    for (const std::uint32_t node : parents_first(nodes, parents)) {
        const bool inherits = parents[node] && in_scene[*parents[node]];
        const bool is_root = in_scene[node] && !inherits;
        in_scene[node] = is_root || inherits;
        tree.push_back({node, is_root ? std::nullopt : parents[node], in_scene[node]});
    }
    return tree;
}

Affine local_transform(const JsonView& node) {
    if (const JsonView matrix = node["matrix"]) {
        return affine_of(matrix.numbers<16>({}));
    }
    const auto [x, y, z, w] = node["rotation"].numbers<4>({0, 0, 0, 1});
    return to_affine({vector_of(node["translation"], 0), normalized(Quat{x, y, z, w})}, vector_of(node["scale"], 1));
}

} // namespace crumple::assets::gltf
