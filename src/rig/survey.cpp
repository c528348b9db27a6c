#include "rig/survey.hpp"

#include "assets/baking.hpp"
#include "core/vector.hpp"

#include <algorithm>

namespace crumple::rig {

Survey::Survey(const Model& model, const Transform3D& placement)
    : baked_(assets::baked(model, std::vector<bool>(model.nodes.size(), true),
                           to_affine({placement.position, placement.rotation}, placement.scale))),
      bounds_(model.nodes.size()) {
    for (std::uint32_t node = node_count(); node-- > 0;) {
        for (const std::uint32_t mesh : baked_.nodes[node].meshes) {
            bounds_[node] = merged(bounds_[node], assets::bounds_of(baked_.meshes[mesh].positions));
        }
        const std::optional<std::uint32_t> parent = baked_.nodes[node].parent;
        Bounds& above = parent ? bounds_[*parent] : whole_;
        above = merged(above, bounds_[node]);
    }
}

std::vector<bool> Survey::marked(const Nodes& nodes) const {
    std::vector<bool> marks(node_count());
    for (const std::uint32_t node : nodes) {
        marks[node] = true;
    }
    for (std::uint32_t node = 0; node < node_count(); ++node) {
        const std::optional<std::uint32_t> parent = baked_.nodes[node].parent;
        marks[node] = marks[node] || (parent && marks[*parent]);
    }
    return marks;
}

std::vector<Vec3> Survey::points(const Nodes& nodes) const {
    const std::vector<bool> wanted = marked(nodes);
    std::vector<Vec3> points;
    for (std::uint32_t node = 0; node < node_count(); ++node) {
        if (!wanted[node]) {
            continue;
        }
        for (const std::uint32_t mesh : baked_.nodes[node].meshes) {
            const std::vector<Vec3>& positions = baked_.meshes[mesh].positions;
            points.insert(points.end(), positions.begin(), positions.end());
        }
    }
    return points;
}

MeshShape Survey::without(const Nodes& nodes) const {
    const std::vector<bool> unwanted = marked(nodes);
    MeshShape rest;
    for (std::uint32_t node = 0; node < node_count(); ++node) {
        if (unwanted[node]) {
            continue;
        }
        for (const std::uint32_t index : baked_.nodes[node].meshes) {
            const Mesh& mesh = baked_.meshes[index];
            const auto first = static_cast<std::uint32_t>(rest.vertices.size());
            rest.vertices.insert(rest.vertices.end(), mesh.positions.begin(), mesh.positions.end());
            for (const std::uint32_t corner : mesh.indices) {
                rest.indices.push_back(first + corner);
            }
        }
    }
    return rest;
}

bool Survey::is_among(std::uint32_t node, const Nodes& nodes) const {
    for (std::optional<std::uint32_t> at = node; at; at = baked_.nodes[*at].parent) {
        if (std::ranges::find(nodes, *at) != nodes.end()) {
            return true;
        }
    }
    return false;
}

bool Survey::is_called(std::uint32_t node, std::initializer_list<std::string_view> words) const {
    std::string name = baked_.nodes[node].name;
    for (char& letter : name) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

std::string Survey::label(std::uint32_t node) const {
    constexpr std::size_t longest = 128; // A label also goes into the name of an entity.
    const std::string& name = baked_.nodes[node].name;
    const bool usable = !name.empty() && name.size() <= longest && name.front() != '#' &&
                        std::ranges::count(baked_.nodes, name, &Node::name) == 1;
    return usable ? name : '#' + std::to_string(node);
}

std::vector<std::string> Survey::labels(const Nodes& nodes) const {
    std::vector<std::string> all(nodes.size());
    std::ranges::transform(nodes, all.begin(), [&](std::uint32_t node) { return label(node); });
    return all;
}

} // namespace crumple::rig
