#include "models/glass/hints.hpp"

#include "assets/baking.hpp"
#include "core/error.hpp"
#include "core/names.hpp"
#include "core/words.hpp"

#include <algorithm>

namespace crumple::glass {
namespace {

/// Marks a name in the model of a part, which need not have been added yet.
constexpr std::string_view of_a_part = "part:";

/// These are no panes, whatever they are made of.
bool names_a_fitting(std::string_view name) {
    return mentions(name, {"mirror", "wheel", "dash", "gauge", "meter", "visor", "helmet"}) ||
           has_word(name, {"tire", "tires", "tyre", "tyres"});
}

/// What is only named after the pane beside it, or has such a word inside another.
bool names_a_surround(std::string_view name) {
    return mentions(name, {"gasket", "seal", "frame", "trim", "rubber", "wiper", "pillar", "panel", "sill", "surround",
                           "housing", "bezel", "switch", "fiber", "fibre", "clamp", "highlight", "lightweight"});
}

// A bare "light" is more often a shade of a colour.
bool names_a_lamp(std::string_view name, bool glows) {
    const auto is_lamp = [](const std::string& word) {
        return word != "light" && word != "skylight" && (word.ends_with("light") || word.ends_with("lights"));
    };
    const bool is_placed = has_word(name, {"head", "tail", "front", "rear", "back", "brake", "stop", "fog", "reverse",
                                           "reversing", "turn", "side", "left", "right", "l", "r"});
    return std::ranges::any_of(words_of(name), is_lamp) || (has_word(name, {"light"}) && (glows || is_placed)) ||
           mentions(name, {"lamp", "signal", "indicator", "blinker"});
}

PaneKind kind_named(std::string_view name, bool glows) {
    if (names_a_surround(name)) {
        return PaneKind::none;
    }
    if (names_a_lamp(name, glows)) {
        return PaneKind::lamp;
    }
    if (mentions(name, {"windscreen", "windshield"})) {
        return PaneKind::windscreen;
    }
    return mentions(name, {"glass", "window", "glazing"}) ? PaneKind::window : PaneKind::none;
}

PaneKind kind_of_material(const Material& material) {
    if (names_a_fitting(material.name)) {
        return PaneKind::none;
    }
    const PaneKind named = kind_named(material.name, material.emissive != Vec3{});
    return named == PaneKind::none && is_see_through(material) ? PaneKind::window : named;
}

/// With its mesh's name. Exporters leave a mesh in a node without a name, under the node that had it.
std::string full_name(const Model& model, const Node& node) {
    std::string name = node.name.empty() && node.parent ? model.nodes[*node.parent].name : node.name;
    for (const std::string& tag : node.tags) {
        name += ' ' + tag;
    }
    return name;
}

// A node's name speaks for all its meshes, unless their materials tell the pane from its frame.
std::vector<Hint> guess(const Model& model, const Node& node, std::span<const PaneKind> of_materials) {
    std::vector<Hint> hints(node.meshes.size());
    const std::string name = full_name(model, node);
    if (hints.empty() || names_a_fitting(name)) {
        return hints;
    }
    const auto own_kind = [&](std::uint32_t mesh) { return of_materials[model.meshes[mesh].material]; };
    const bool materials_tell =
        std::ranges::any_of(node.meshes, [&](std::uint32_t mesh) { return own_kind(mesh) != PaneKind::none; });
    const PaneKind named = kind_named(name, false);
    std::ranges::transform(node.meshes, hints.begin(), [&](std::uint32_t mesh) {
        const bool is_more_exact = own_kind(mesh) == PaneKind::window && named != PaneKind::none;
        return Hint{!materials_tell || is_more_exact ? named : own_kind(mesh)};
    });
    return hints;
}

} // namespace

// Decals, grilles and shadows are blended too, but have textures or are matt.
bool is_see_through(const Material& material) {
    return material.transmission > 0 || (material.alpha_mode == AlphaMode::blend && material.base_color.a < 0.95f &&
                                         !material.base_color_texture.image && material.roughness <= 0.5f);
}

Status check_rules(const Model& model, std::span<const PaneRule> rules) {
    for (std::size_t i = 0; i < rules.size(); ++i) {
        const std::string& name = rules[i].name;
        if (name.starts_with(of_a_part) || std::ranges::count(model.materials, name, &Material::name) > 0 ||
            assets::select_nodes(model, std::span(&name, 1))) {
            continue;
        }
        std::vector<std::string_view> known;
        std::ranges::transform(model.materials, std::back_inserter(known), &Material::name);
        std::ranges::transform(model.nodes, std::back_inserter(known), &Node::name);
        std::erase(known, "");
        return fail(ErrorCode::unknown_name, fmt::format("panes[{}].name", i),
                    "the model has no material or node '{}' (for a part's own model, write '{}{}'): {}", name,
                    of_a_part, name, suggest(name, known));
    }
    return {};
}

std::vector<std::vector<Hint>> hints_of(const Model& model, std::span<const PaneRule> rules) {
    std::vector<PaneKind> of_materials(model.materials.size());
    std::ranges::transform(model.materials, of_materials.begin(), kind_of_material);
    std::vector<std::vector<Hint>> hints(model.nodes.size());
    std::ranges::transform(model.nodes, hints.begin(),
                           [&](const Node& node) { return guess(model, node, of_materials); });

    // A body and its parts share their rules, so one need match nothing here.
    for (const PaneRule& rule : rules) {
        const std::string name = rule.name.substr(rule.name.starts_with(of_a_part) ? of_a_part.size() : 0);
        const Result<std::vector<bool>> nodes = assets::select_nodes(model, std::span(&name, 1));
        for (std::size_t node = 0; node < hints.size(); ++node) {
            for (std::size_t slot = 0; slot < hints[node].size(); ++slot) {
                const Material& material = model.materials[model.meshes[model.nodes[node].meshes[slot]].material];
                if ((nodes && (*nodes)[node]) || material.name == name) {
                    hints[node][slot] = {rule.kind, true};
                }
            }
        }
    }
    return hints;
}

} // namespace crumple::glass
