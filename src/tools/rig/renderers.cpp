#include "tools/rig/renderers.hpp"

#include <algorithm>

namespace crumple::rig {
namespace {

/// A skinned mesh never dents. A copy has no skin.
bool is_mostly_skinned(const ModelGeometry& geometry, const Pieces& body) {
    const Pieces skinned = geometry.where(
        body, [&](const Piece& piece) { return geometry.model().meshes[piece.faces.front().mesh].skinned; });
    return geometry.area(skinned) > 0.5f * geometry.area(body);
}

} // namespace

std::optional<MeshRenderer> select(const ModelGeometry& geometry, const Pieces& pieces, bool by_hiding) {
    const std::vector<Node>& nodes = geometry.model().nodes;
    std::vector<std::size_t> wanted(nodes.size());
    for (const std::uint32_t piece : pieces) {
        ++wanted[geometry[piece].node];
    }
    const auto has_unwanted = [&](std::uint32_t node) {
        return geometry.is_proxy(node) || wanted[node] < geometry.own(node).size();
    };
    std::vector<bool> any_wanted(nodes.size());
    std::vector<bool> any_unwanted(nodes.size());
    for (auto node = static_cast<std::uint32_t>(nodes.size()); node-- > 0;) {
        any_wanted[node] = any_wanted[node] || wanted[node] > 0;
        any_unwanted[node] = any_unwanted[node] || has_unwanted(node);
        if (const std::optional<std::uint32_t> parent = nodes[node].parent) {
            any_wanted[*parent] = any_wanted[*parent] || any_wanted[node];
            any_unwanted[*parent] = any_unwanted[*parent] || any_unwanted[node];
        }
    }

    MeshRenderer renderer{.placement = geometry.frame()};
    std::vector<bool> shown(nodes.size());
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        const bool inherits = nodes[node].parent ? shown[*nodes[node].parent] : by_hiding;
        shown[node] = any_wanted[node] && (inherits || wanted[node] > 0 || !any_unwanted[node]);
        if (shown[node] && has_unwanted(node)) {
            return {};
        }
        if (shown[node] && !inherits) {
            renderer.nodes.push_back(geometry.label(node));
        } else if (!shown[node] && inherits && any_unwanted[node]) {
            renderer.hidden_nodes.push_back(geometry.label(node));
        }
    }
    return renderer;
}

GroupRenderers make_renderers(const ModelGeometry& geometry, const std::string& path,
                              std::span<const PieceGroup> groups, bool one_node_each) {
    GroupRenderers visuals;
    for (const PieceGroup& group : groups) {
        const bool is_body = visuals.renderers.empty();
        std::optional<MeshRenderer> renderer = select(geometry, group.pieces, is_body);
        const bool is_one_node = renderer && renderer->nodes.size() == 1 && renderer->hidden_nodes.empty();
        if (!renderer || (is_body ? is_mostly_skinned(geometry, group.pieces) : one_node_each && !is_one_node)) {
            return SplitModel(geometry, groups).finish();
        }
        renderer->model = path;
        visuals.renderers.push_back(*std::move(renderer));
    }
    return visuals;
}

} // namespace crumple::rig
