#include "assets/merging.hpp"

#include "assets/texture_slots.hpp"

#include <algorithm>
#include <utility>

namespace crumple::assets {
namespace {

template <class T> std::uint32_t append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<std::uint32_t>(list.size() - 1);
}

template <class T> std::uint32_t find_or_append(std::vector<T>& list, const T& item) {
    const auto found = std::ranges::find(list, item);
    return found != list.end() ? static_cast<std::uint32_t>(found - list.begin()) : append(list, item);
}

/// For each node, whether it or a descendant has a mesh.
std::vector<bool> occupied_nodes(const Model& model) {
    std::vector<bool> occupied(model.nodes.size());
    for (std::size_t index = model.nodes.size(); index-- > 0;) {
        const Node& node = model.nodes[index];
        occupied[index] = occupied[index] || !node.meshes.empty();
        if (occupied[index] && node.parent) {
            occupied[*node.parent] = true;
        }
    }
    return occupied;
}

} // namespace

Merger::Added Merger::add(const PlacedModel& piece) {
    const Model& source = *piece.model;
    const std::uint32_t root = append(model.nodes, {.name = piece.name, .transform = piece.transform});
    const std::vector<bool> occupied = occupied_nodes(source);
    std::vector<std::uint32_t> new_nodes(source.nodes.size());
    std::vector<std::optional<std::uint32_t>>& new_meshes = variant_of(piece).meshes;
    for (std::size_t index = 0; index < source.nodes.size(); ++index) {
        if (!occupied[index]) {
            continue;
        }
        Node node = source.nodes[index];
        node.hidden_meshes.clear();
        node.parent = node.parent ? new_nodes[*node.parent] : root;
        for (std::uint32_t& mesh : node.meshes) {
            if (!new_meshes[mesh]) {
                new_meshes[mesh] = add_mesh(source.meshes[mesh], piece);
            }
            mesh = *new_meshes[mesh];
        }
        new_nodes[index] = append(model.nodes, std::move(node));
    }
    if (model.copyright.find(source.copyright) == std::string::npos) {
        model.copyright += (model.copyright.empty() ? "" : "\n") + source.copyright;
    }
    for (const std::string& warning : source.warnings) {
        find_or_append(model.warnings, warning);
    }
    return {root, new_meshes};
}

Merger::Variant& Merger::variant_of(const PlacedModel& piece) {
    const auto same = std::ranges::find_if(
        variants_, [&](const Variant& variant) { return variant.model == piece.model && variant.tint == piece.tint; });
    if (same != variants_.end()) {
        return *same;
    }
    Variant& variant = variants_.emplace_back(Variant{piece.model, piece.tint});
    variant.meshes.resize(piece.model->meshes.size());
    return variant;
}

std::uint32_t Merger::add_mesh(Mesh mesh, const PlacedModel& piece) {
    Material material = piece.model->materials[mesh.material];
    if (material.tinted) {
        const Color own = material.base_color;
        const Color tint = piece.tint;
        material.base_color = {own.r * tint.r, own.g * tint.g, own.b * tint.b, own.a * tint.a};
    }
    for (const TextureSlot& slot : texture_slots) {
        share((material.*slot.member).image);
    }
    mesh.material = find_or_append(model.materials, material);
    return append(model.meshes, std::move(mesh));
}

void Merger::share(std::shared_ptr<const Image>& image) {
    if (!image) {
        return;
    }
    const auto same =
        std::ranges::find_if(images_, [&](const auto& known) { return known == image || *known == *image; });
    if (same != images_.end()) {
        image = *same;
    } else {
        images_.push_back(image);
    }
}

Model merged(std::span<const PlacedModel> pieces) {
    Merger merger;
    for (const PlacedModel& piece : pieces) {
        merger.add(piece);
    }
    return std::move(merger.model);
}

} // namespace crumple::assets
