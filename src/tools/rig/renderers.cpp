#include "tools/rig/renderers.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

#include <algorithm>
#include <map>

namespace crumple::rig {
namespace {

/// Those triangles of a mesh, with the vertices that they use.
Mesh part_of(const Mesh& whole, std::vector<std::uint32_t> firsts) {
    std::ranges::sort(firsts);
    Mesh part{.material = whole.material, .faceted = whole.faceted};
    std::map<std::uint32_t, std::uint32_t> places;
    const auto keep = [&](auto array, std::uint32_t vertex) {
        if (!(whole.*array).empty()) {
            (part.*array).push_back((whole.*array)[vertex]);
        }
    };
    for (const std::uint32_t first : firsts) {
        for (const std::uint32_t vertex : std::span(whole.indices).subspan(first, 3)) {
            const auto [place, is_new] = places.try_emplace(vertex, static_cast<std::uint32_t>(places.size()));
            part.indices.push_back(place->second);
            if (is_new) {
                keep(&Mesh::positions, vertex);
                keep(&Mesh::normals, vertex);
                keep(&Mesh::tangents, vertex);
                keep(&Mesh::uvs, vertex);
                keep(&Mesh::colors, vertex);
            }
        }
    }
    part.bounds = assets::bounds_of(part.positions);
    return part;
}

void add_node(Model& split, const ModelGeometry& geometry, const PieceGroup& group) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> firsts;
    for (const std::uint32_t piece : group.pieces) {
        for (const Face& face : geometry[piece].faces) {
            firsts[face.mesh].push_back(face.first);
        }
    }
    Node node{group.name};
    while (std::ranges::count(split.nodes, node.name, &Node::name) > 0) {
        node.name += '_';
    }
    for (auto& [mesh, triangles] : firsts) {
        node.meshes.push_back(static_cast<std::uint32_t>(split.meshes.size()));
        split.meshes.push_back(part_of(geometry.model().meshes[mesh], std::move(triangles)));
    }
    split.nodes.push_back(std::move(node));
}

/// One node for each group, in the geometry's frame.
GroupRenderers split_by_group(const ModelGeometry& geometry, std::span<const PieceGroup> groups) {
    Model split{.materials = geometry.model().materials, .copyright = geometry.model().copyright};
    GroupRenderers visuals;
    for (const PieceGroup& group : groups) {
        add_node(split, geometry, group);
        visuals.renderers.push_back({.nodes{split.nodes.back().name}});
    }
    const Transform3D& frame = geometry.frame();
    visuals.split = assets::baked(split, std::vector<bool>(split.nodes.size(), true),
                                  to_affine({frame.position, frame.rotation}, frame.scale));
    visuals.renderers[0].nodes.clear();
    for (std::size_t group = 1; group < groups.size(); ++group) {
        visuals.renderers[0].hidden_nodes.push_back(split.nodes[group].name);
    }
    return visuals;
}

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
            return split_by_group(geometry, groups);
        }
        renderer->model = path;
        visuals.renderers.push_back(*std::move(renderer));
    }
    return visuals;
}

} // namespace crumple::rig
