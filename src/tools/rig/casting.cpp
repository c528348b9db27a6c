#include "tools/rig/casting.hpp"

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

void add_node(Model& split, const Survey& survey, const Role& role) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> firsts;
    for (const std::uint32_t piece : role.pieces) {
        for (const Face& face : survey[piece].faces) {
            firsts[face.mesh].push_back(face.first);
        }
    }
    Node node{role.name};
    while (std::ranges::count(split.nodes, node.name, &Node::name) > 0) {
        node.name += '_';
    }
    for (auto& [mesh, triangles] : firsts) {
        node.meshes.push_back(static_cast<std::uint32_t>(split.meshes.size()));
        split.meshes.push_back(part_of(survey.model().meshes[mesh], std::move(triangles)));
    }
    split.nodes.push_back(std::move(node));
}

/// One node for each role, in the survey's frame.
Cast split_by_role(const Survey& survey, std::span<const Role> roles) {
    Model split{.materials = survey.model().materials, .copyright = survey.model().copyright};
    Cast cast;
    for (const Role& role : roles) {
        add_node(split, survey, role);
        cast.renderers.push_back({.nodes{split.nodes.back().name}});
    }
    const Transform3D& frame = survey.frame();
    cast.split = assets::baked(split, std::vector<bool>(split.nodes.size(), true),
                               to_affine({frame.position, frame.rotation}, frame.scale));
    cast.renderers[0].nodes.clear();
    for (std::size_t role = 1; role < roles.size(); ++role) {
        cast.renderers[0].hidden_nodes.push_back(split.nodes[role].name);
    }
    return cast;
}

/// A skinned mesh never dents. A copy has no skin.
bool is_mostly_skinned(const Survey& survey, const Pieces& body) {
    const Pieces skinned =
        survey.where(body, [&](const Piece& piece) { return survey.model().meshes[piece.faces.front().mesh].skinned; });
    return survey.area(skinned) > 0.5f * survey.area(body);
}

} // namespace

std::optional<MeshRenderer> select(const Survey& survey, const Pieces& pieces, bool by_hiding) {
    const std::vector<Node>& nodes = survey.model().nodes;
    std::vector<std::size_t> wanted(nodes.size());
    for (const std::uint32_t piece : pieces) {
        ++wanted[survey[piece].node];
    }
    const auto has_unwanted = [&](std::uint32_t node) {
        return survey.is_proxy(node) || wanted[node] < survey.own(node).size();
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

    MeshRenderer renderer{.placement = survey.frame()};
    std::vector<bool> shown(nodes.size());
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        const bool inherits = nodes[node].parent ? shown[*nodes[node].parent] : by_hiding;
        shown[node] = any_wanted[node] && (inherits || wanted[node] > 0 || !any_unwanted[node]);
        if (shown[node] && has_unwanted(node)) {
            return {};
        }
        if (shown[node] && !inherits) {
            renderer.nodes.push_back(survey.label(node));
        } else if (!shown[node] && inherits && any_unwanted[node]) {
            renderer.hidden_nodes.push_back(survey.label(node));
        }
    }
    return renderer;
}

Cast cast_roles(const Survey& survey, const std::string& path, std::span<const Role> roles, bool one_node_each) {
    Cast cast;
    for (const Role& role : roles) {
        const bool is_body = cast.renderers.empty();
        std::optional<MeshRenderer> renderer = select(survey, role.pieces, is_body);
        const bool is_one_node = renderer && renderer->nodes.size() == 1 && renderer->hidden_nodes.empty();
        if (!renderer || (is_body ? is_mostly_skinned(survey, role.pieces) : one_node_each && !is_one_node)) {
            return split_by_role(survey, roles);
        }
        renderer->model = path;
        cast.renderers.push_back(*std::move(renderer));
    }
    return cast;
}

} // namespace crumple::rig
