#include "tools/rig/split_model.hpp"

#include "assets/baking.hpp"
#include "assets/held_models.hpp"
#include "assets/vertex_arrays.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace crumple::rig {
namespace {

/// By the positions of its ends, since exporters repeat vertices at seams.
using EdgeKey = std::array<float, 6>;

EdgeKey key_of(Vec3 a, Vec3 b) {
    return assets::comes_before(a, b) ? EdgeKey{a.x, a.y, a.z, b.x, b.y, b.z} : EdgeKey{b.x, b.y, b.z, a.x, a.y, a.z};
}

bool crosses(const Plane& plane, Vec3 a, Vec3 b) {
    constexpr float on_the_plane = 2e-4f; // m
    const float from = plane.distance(a);
    const float to = plane.distance(b);
    return std::min(from, to) < -on_the_plane && std::max(from, to) > on_the_plane;
}

/// Those triangles of a mesh, with the vertices that they use.
Mesh part_of(Mesh mesh, std::vector<std::uint32_t> indices) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> places(mesh.positions.size(), unused);
    std::vector<std::uint32_t> order;
    for (std::uint32_t& index : indices) {
        if (places[index] == unused) {
            places[index] = static_cast<std::uint32_t>(order.size());
            order.push_back(index);
        }
        index = places[index];
    }
    assets::gather_vertices(mesh, order);
    mesh.indices = std::move(indices);
    mesh.bounds = assets::bounds_of(mesh.positions);
    mesh.skinned = false;
    return mesh;
}

void add_mesh(Model& model, Node& node, Mesh mesh) {
    node.meshes.push_back(static_cast<std::uint32_t>(model.meshes.size()));
    model.meshes.push_back(std::move(mesh));
}

} // namespace

SplitModel::SplitModel(const ModelGeometry& geometry, std::span<const PieceGroup> groups) {
    const Transform3D& frame = geometry.frame();
    source_ = assets::baked(geometry.model(), std::vector<bool>(geometry.model().nodes.size(), true),
                            to_affine({frame.position, frame.rotation}, frame.scale));
    for (const PieceGroup& each : groups) {
        const std::uint32_t group = add_group(each.name);
        for (const std::uint32_t piece : each.pieces) {
            for (const Face& face : geometry[piece].faces) {
                const auto at = std::span(source_.meshes[face.mesh].indices).subspan(face.first);
                facets_.push_back({face.mesh, {at[0], at[1], at[2]}, piece, group});
            }
        }
    }
}

std::array<Vec3, 3> SplitModel::corners(const Facet& facet) const {
    const std::vector<Vec3>& positions = source_.meshes[facet.mesh].positions;
    return {positions[facet.vertices[0]], positions[facet.vertices[1]], positions[facet.vertices[2]]};
}

std::uint32_t SplitModel::add_group(std::string name) {
    while (std::ranges::count(groups_, name) > 0) {
        name += '_';
    }
    groups_.push_back(std::move(name));
    return static_cast<std::uint32_t>(groups_.size() - 1);
}

void SplitModel::slice(std::span<const Plane> planes, const std::function<bool(const Facet&)>& wanted) {
    Bounds zone;
    for (const Facet& facet : facets_) {
        zone = wanted(facet) ? merged(zone, assets::bounds_of(corners(facet))) : zone;
    }
    const auto near = std::ranges::stable_partition(
        facets_, [&](const Facet& facet) { return !overlap(zone, assets::bounds_of(corners(facet))); });
    const auto first = static_cast<std::size_t>(near.begin() - facets_.begin());
    for (const Plane& plane : planes) {
        slice(plane, first, wanted);
    }
}

void SplitModel::slice(const Plane& plane, std::size_t first, const std::function<bool(const Facet&)>& wanted) {
    std::set<EdgeKey> edges;
    for (const Facet& facet : std::span(facets_).subspan(first)) {
        const std::array<Vec3, 3> at = corners(facet);
        for (std::size_t i = 0; i < 3; ++i) {
            if (crosses(plane, at[i], at[(i + 1) % 3]) && wanted(facet)) {
                edges.insert(key_of(at[i], at[(i + 1) % 3]));
            }
        }
    }
    std::map<std::array<std::uint32_t, 3>, std::uint32_t> made;
    // Both halves of a facet come round again, since two of its edges may be split.
    for (std::size_t index = first; index < facets_.size();) {
        const Facet facet = facets_[index];
        const std::array<Vec3, 3> at = corners(facet);
        std::size_t from = 0;
        while (from < 3 && !(crosses(plane, at[from], at[(from + 1) % 3]) &&
                             edges.contains(key_of(at[from], at[(from + 1) % 3])))) {
            ++from;
        }
        if (from == 3) {
            ++index;
            continue;
        }
        const std::size_t to = (from + 1) % 3;
        const auto [a, b] = assets::comes_before(at[from], at[to]) ? std::pair(from, to) : std::pair(to, from);
        const auto [middle, is_new] = made.try_emplace({facet.mesh, facet.vertices[a], facet.vertices[b]});
        if (is_new) {
            const float share = plane.distance(at[a]) / (plane.distance(at[a]) - plane.distance(at[b]));
            middle->second =
                assets::add_vertex_between(source_.meshes[facet.mesh], facet.vertices[a], facet.vertices[b], share);
        }
        facets_[index].vertices[to] = middle->second;
        facets_.emplace_back(facet).vertices[from] = middle->second;
    }
}

// Under the group's node are those that its triangles came from, whose names tell glass and lamps.
void SplitModel::add_nodes(Model& split, std::uint32_t group) const {
    std::vector<std::vector<std::uint32_t>> indices(source_.meshes.size());
    for (const Facet& facet : facets_) {
        if (facet.group == group) {
            indices[facet.mesh].insert(indices[facet.mesh].end(), facet.vertices.begin(), facet.vertices.end());
        }
    }
    for (const Node& node : source_.nodes) {
        Node child{.name = node.name.empty() && node.parent ? source_.nodes[*node.parent].name : node.name,
                   .parent = group,
                   .tags = node.tags};
        if (std::ranges::count(groups_, child.name) > 0) {
            child.name.clear();
        }
        for (const std::uint32_t mesh : node.meshes) {
            if (!indices[mesh].empty()) {
                add_mesh(split, child, part_of(source_.meshes[mesh], std::move(indices[mesh])));
            }
        }
        if (!child.meshes.empty()) {
            split.nodes.push_back(std::move(child));
        }
    }
}

GroupRenderers SplitModel::finish(const Model& extras) const {
    Model split{.materials = source_.materials, .copyright = source_.copyright};
    for (const std::string& group : groups_) {
        split.nodes.push_back({group});
    }
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        add_nodes(split, group);
    }
    for (std::uint32_t group = 0; group < extras.nodes.size(); ++group) {
        Node inside{.name = "Inside", .parent = group};
        for (const std::uint32_t mesh : extras.nodes[group].meshes) {
            add_mesh(split, inside, extras.meshes[mesh]);
            split.meshes.back().material += static_cast<std::uint32_t>(source_.materials.size());
        }
        if (!inside.meshes.empty()) {
            split.nodes.push_back(std::move(inside));
        }
    }
    split.materials.insert(split.materials.end(), extras.materials.begin(), extras.materials.end());

    const std::string name = assets::held_name(split);
    GroupRenderers visuals{{{.model = name, .hidden_nodes{groups_.begin() + 1, groups_.end()}}},
                           assets::hold_model(name, std::move(split))};
    for (const std::string& group : std::span(groups_).subspan(1)) {
        visuals.renderers.push_back({.model = name, .nodes{group}});
    }
    return visuals;
}

} // namespace crumple::rig
