#include "tools/rig/parts.hpp"

#include "core/error.hpp"
#include "core/vector.hpp"
#include "tools/rig/words.hpp"

#include <algorithm>
#include <functional>

namespace crumple::rig {
namespace {

std::optional<PartKind> kind_by_name(std::string_view name) {
    if (mentions(name, {"mirror"})) {
        return PartKind::mirror;
    }
    if (mentions(name, {"hood", "bonnet"})) {
        return PartKind::hood;
    }
    if (mentions(name, {"trunk", "tailgate", "bootlid", "decklid", "liftgate"}) || has_word(name, {"boot", "hatch"})) {
        return PartKind::boot;
    }
    if (mentions(name, {"door"})) {
        return PartKind::door;
    }
    if (mentions(name, {"bumper"})) {
        return PartKind::bumper;
    }
    return mentions(name, {"spoiler"}) || has_word(name, {"wing"}) ? std::optional(PartKind::spoiler) : std::nullopt;
}

/// This rejects the mirror inside the cabin, and a group that holds both doors.
bool has_part_shape(PartKind kind, const Bounds& box, const Bounds& car) {
    // As shares of the car's half extents.
    const Vec3 whole = half_extents(car);
    const Vec3 per_car{1 / whole.x, 1 / whole.y, 1 / whole.z};
    const Vec3 place = scaled(center(box) - center(car), per_car);
    const Vec3 size = scaled(half_extents(box), per_car);
    switch (kind) {
    case PartKind::hood: return place.z > 0.2f && size.x > 0.35f && size.z > 0.08f && size.z < 0.5f;
    case PartKind::boot: return place.z < -0.4f && size.x > 0.35f && size.z < 0.4f;
    case PartKind::door: return std::abs(place.x) > 0.5f && size.y > 0.2f && size.z > 0.1f && size.z < 0.5f;
    case PartKind::mirror: return std::abs(place.x) > 0.6f && size.z < 0.12f;
    case PartKind::bumper:
    case PartKind::spoiler: return std::abs(place.z) > 0.5f && size.x > 0.35f && size.z < 0.3f;
    }
    return false;
}

/// Nodes with the name of a part, each as a panel of its own, and the largest first. Only a mirror is under one that
/// fits.
std::vector<Panel> named_nodes(const ModelGeometry& geometry, const Pieces& body) {
    const Bounds car = geometry.bounds(body);
    std::vector<Panel> named;
    std::array<Pieces, 2> free{body, body}; // For other panels, and for mirrors.
    for (const std::uint32_t node : geometry.nodes()) {
        const std::optional<PartKind> kind = kind_by_name(geometry.name(node));
        Pieces& left = free[kind == PartKind::mirror ? 1 : 0];
        if (const Pieces pieces = kind ? common(geometry.under(node), left) : Pieces(); !pieces.empty()) {
            named.push_back({*kind, geometry.label(node), pieces, geometry.bounds(pieces)});
            left = has_part_shape(*kind, named.back().bounds, car) ? without(left, pieces) : left;
        }
    }
    std::ranges::stable_sort(named, std::greater(),
                             [](const Panel& each) { return length(half_extents(each.bounds)); });
    return named;
}

std::vector<Panel> guess_panels(const ModelGeometry& geometry, const Pieces& body) {
    constexpr float margin = 0.1f; // m
    const Bounds car = geometry.bounds(body);
    std::vector<Panel> panels;
    for (const Panel& piece : named_nodes(geometry, body)) {
        const auto owner = std::ranges::find_if(panels, [&](const Panel& panel) {
            return panel.kind == piece.kind && distance(panel.bounds, center(piece.bounds)) < margin;
        });
        if (owner != panels.end()) {
            owner->pieces = joined(owner->pieces, piece.pieces);
            owner->bounds = merged(owner->bounds, piece.bounds);
        } else if (has_part_shape(piece.kind, piece.bounds, car)) {
            panels.push_back(piece);
        }
    }
    return panels;
}

Result<Panel> given_panel(const ModelGeometry& geometry, const Pieces& body, const NamedPart& given) {
    CRUMPLE_TRY_ASSIGN(const Pieces named, geometry.named(std::span(&given.node, 1)));
    Panel panel{.name = given.node, .pieces = common(named, body)};
    if (panel.pieces.empty() || panel.pieces == body) {
        return fail(ErrorCode::range, "", "'{}' is {} of the body", given.node, panel.pieces.empty() ? "none" : "all");
    }
    panel.bounds = geometry.bounds(panel.pieces);
    const Bounds car = geometry.bounds(body);
    PartKind by_place = PartKind::bumper;
    for (const PartKind kind : {PartKind::door, PartKind::mirror, PartKind::hood}) {
        by_place = has_part_shape(kind, panel.bounds, car) && panel.bounds.max.y > center(car).y ? kind : by_place;
    }
    panel.kind = given.kind.value_or(kind_by_name(given.node).value_or(by_place));
    return panel;
}

/// Where two overlap, the smaller keeps its pieces. One without a name of its own is called after its kind.
std::vector<Panel> separated(const ModelGeometry& geometry, std::vector<Panel> panels) {
    std::ranges::stable_sort(panels, {}, [](const Panel& panel) { return panel.pieces.size(); });
    Pieces taken;
    for (Panel& panel : panels) {
        panel.pieces = without(panel.pieces, taken);
        panel.bounds = geometry.bounds(panel.pieces);
        panel.points = geometry.points(panel.pieces);
        taken = joined(taken, panel.pieces);
        if (panel.name.starts_with('#')) {
            panel.name = std::string(part_kinds[static_cast<std::size_t>(panel.kind)]) + panel.name.substr(1);
        }
    }
    std::erase_if(panels, [](const Panel& panel) { return panel.pieces.empty(); });
    std::ranges::sort(panels, {}, [](const Panel& panel) { return panel.pieces.front(); });
    return panels;
}

} // namespace

Result<std::vector<Panel>> find_panels(const ModelGeometry& geometry, const Pieces& body, const Options& options) {
    if (!options.parts) {
        return separated(geometry, guess_panels(geometry, body));
    }
    std::vector<Panel> panels;
    for (const NamedPart& given : *options.parts) {
        CRUMPLE_TRY_ASSIGN(panels.emplace_back(), within("--parts", given_panel(geometry, body, given)));
    }
    return separated(geometry, panels);
}

} // namespace crumple::rig
