#include "assets/gltf/hierarchy.hpp"

#include "assets/limits.hpp"

namespace crumple::assets::gltf {
namespace {

using Parents = std::vector<std::optional<std::uint32_t>>;

Parents read_parents(const Json& nodes) {
    Parents parents(nodes.size());
    for (std::uint32_t node = 0; node < parents.size(); ++node) {
        const Json children = nodes.at(node)["children"];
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

std::vector<std::uint32_t> parents_first(const Json& nodes, const Parents& parents) {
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
    const Json nodes = asset["nodes"];
    const Json scenes = asset["scenes"];
    std::vector<bool> roots(nodes.size(), scenes.size() == 0);
    if (scenes.size() > 0) {
        const Json listed = (asset["scene"] ? asset["scene"].item_of(scenes) : scenes.at(0))["nodes"];
        for (std::size_t i = 0; i < listed.size(); ++i) {
            roots[listed.at(i).index_into(nodes)] = true;
        }
    }
    return roots;
}

} // namespace

std::vector<ShownNode> shown_nodes(const Asset& asset) {
    const Json nodes = asset["nodes"];
    nodes.limit(nodes.size(), max_nodes, "nodes");
    const Parents parents = read_parents(nodes);
    std::vector<bool> shown = scene_roots(asset);
    std::vector<ShownNode> list;
    for (const std::uint32_t node : parents_first(nodes, parents)) {
        const bool under_shown = parents[node] && shown[*parents[node]];
        if (under_shown || shown[node]) {
            shown[node] = true;
            list.push_back({node, under_shown ? parents[node] : std::nullopt});
        }
    }
    return list;
}

} // namespace crumple::assets::gltf
