#include "assets/baking.hpp"

#include "assets/vertex_transform.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/vector.hpp"
#include "platform/float_mode.hpp"

#include <charconv>
#include <utility>

namespace crumple::assets {
namespace {

/// The node that a name like `#12` stands for.
std::optional<std::size_t> numbered_node(const Model& model, std::string_view name) {
    if (!name.starts_with('#')) {
        return {};
    }
    std::size_t index = 0;
    const auto [end, problem] = std::from_chars(name.data() + 1, name.data() + name.size(), index);
    const bool valid = problem == std::errc() && end == name.data() + name.size() && index < model.nodes.size();
    return valid ? std::optional(index) : std::nullopt;
}

Error unknown_node(const Model& model, std::string_view name) {
    std::vector<std::string> labels;
    labels.reserve(model.nodes.size());
    for (const Node& node : model.nodes) {
        labels.push_back(node.name.empty() ? '#' + std::to_string(labels.size()) : node.name);
    }
    const std::vector<std::string_view> known(labels.begin(), labels.end());
    return fail(ErrorCode::unknown_name, "", "the model has no node '{}': {}", name, suggest(name, known));
}

Mesh transformed(Mesh mesh, const Affine& transform) {
    if (transform == Affine{}) {
        return mesh;
    }
    const VertexTransform same(transform);
    transform_vertices(mesh, [&](std::size_t) -> const VertexTransform& { return same; });
    return mesh;
}

Model baked_from(const Model& model, std::vector<std::uint32_t> Node::* meshes, const std::vector<bool>& shown,
                 const Affine& placement) {
    const std::vector<Affine> transforms = node_transforms(model);
    Model result{.materials = model.materials, .copyright = model.copyright, .warnings = model.warnings};
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const Node& node = model.nodes[index];
        result.nodes.push_back({.name = node.name, .parent = node.parent, .tags = node.tags});
        if (!shown[index]) {
            continue;
        }
        for (const std::uint32_t mesh : node.*meshes) {
            result.nodes.back().meshes.push_back(static_cast<std::uint32_t>(result.meshes.size()));
            result.meshes.push_back(transformed(model.meshes[mesh], placement * transforms[index]));
        }
    }
    return result;
}

} // namespace

std::vector<Affine> node_transforms(const Model& model) {
    std::vector<Affine> transforms;
    transforms.reserve(model.nodes.size());
    for (const Node& node : model.nodes) {
        const bool has_parent = node.parent && *node.parent < transforms.size();
        transforms.push_back(has_parent ? transforms[*node.parent] * node.transform : node.transform);
    }
    return transforms;
}

Result<std::vector<bool>> select_nodes(const Model& model, std::span<const std::string> names) {
    std::vector<bool> selected(model.nodes.size());
    for (const std::string& name : names) {
        bool found = false;
        for (std::size_t node = 0; node < model.nodes.size(); ++node) {
            if (!name.empty() && model.nodes[node].name == name) {
                selected[node] = found = true;
            }
        }
        if (!found) {
            const std::optional<std::size_t> node = numbered_node(model, name);
            if (!node) {
                return unknown_node(model, name);
            }
            selected[*node] = true;
        }
    }
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        if (const auto parent = model.nodes[node].parent; parent && selected[*parent]) {
            selected[node] = true;
        }
    }
    return selected;
}

Model baked(const Model& model, const std::vector<bool>& shown, const Affine& placement) {
    return baked_from(model, &Node::meshes, shown, placement);
}

Model baked_solid(const Model& model, const std::vector<bool>& chosen, const Affine& placement) {
    Model visible = baked(model, chosen, placement);
    return visible.meshes.empty() ? baked_from(model, &Node::hidden_meshes, chosen, placement) : std::move(visible);
}

Bounds bounds_of(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3 point : points) {
        bounds = merged(bounds, point);
    }
    return bounds;
}

} // namespace crumple::assets

crumple::ModelInfo crumple::model_info(const Model& model) {
    const FloatMode mode;
    const std::vector<Affine> transforms = assets::node_transforms(model);
    ModelInfo info;
    Bounds bounds;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        info.nodes.push_back(model.nodes[node].name);
        for (const std::uint32_t index : model.nodes[node].meshes) {
            if (index >= model.meshes.size()) {
                continue;
            }
            const Mesh& mesh = model.meshes[index];
            info.vertices += mesh.positions.size();
            info.triangles += mesh.indices.size() / 3;
            for (const Vec3 position : mesh.positions) {
                bounds = merged(bounds, transforms[node] * position);
            }
        }
    }
    if (!is_empty(bounds)) {
        info.min = bounds.min;
        info.max = bounds.max;
    }
    return info;
}
