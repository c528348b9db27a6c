#include "world/systems/glazings.hpp"

#include "models/damage/fields.hpp"

namespace crumple::world {

Pose rounded(const Pose& pose) {
    const auto round = [](float x) { return std::round(x * 1024) / 1024 + 0.0f; };
    const auto& [p, q] = pose;
    return {{round(p.x), round(p.y), round(p.z)}, normalized(Quat{round(q.x), round(q.y), round(q.z), round(q.w)})};
}

Pose Glazings::rest_of(Index index) const {
    const std::optional<Mount>& mount = cutouts_.parts.mounts[index];
    return mount ? mount->rest : Pose{};
}

glass::GlazingPtr Glazings::find(Index index, const Visual& visual) {
    const std::optional<Mount>& mount = cutouts_.parts.mounts[index];
    const EntityDef& def = cutouts_.entities.def(index);
    const EntityDef& carrier = mount ? cutouts_.entities.def(mount->carrier) : def;
    if (!carrier.damage && !carrier.pieces) {
        return {};
    }
    const glass::GlazedBody body{(carrier.untorn ? *carrier.untorn : carrier).hull, carrier.is_car(),
                                 carrier.damage ? std::span(carrier.damage->panes) : std::span<const PaneRule>()};
    const Affine placement = to_affine(rounded(rest_of(index)), def.scale()) * visual.placement();
    Hasher key;
    key.add(reinterpret_cast<std::uintptr_t>(visual.model.get()));
    key.add(std::hash<std::vector<bool>>()(visual.shown));
    key.add(placement);
    key.add(body.box);
    key.add(body.is_vehicle);
    std::ranges::for_each(body.rules, [&](const PaneRule& rule) { hash_fields(key, rule); });

    if (!found_.contains(key.value())) {
        if (constexpr std::size_t min_kept = 256; found_.size() > std::max(trim_at_, min_kept)) {
            std::erase_if(found_, [](const auto& entry) { return entry.second.use_count() == 1; });
            trim_at_ = 2 * found_.size();
        }
        std::vector<bool> shown = visual.shown;
        for (const Strut& strut : def.appearance.struts) {
            shown[strut.node] = false;
        }
        found_[key.value()] = std::make_shared<const glass::Glazing>(
            glass::Glazing{visual.model, glass::find_panes(*visual.model, shown, placement, body), key.value()});
    }
    const glass::GlazingPtr& glazing = found_[key.value()];
    return glazing->panes.empty() ? nullptr : glazing;
}

std::optional<Visual> Glazings::visual_of(Index index) {
    const Appearance& appearance = cutouts_.entities.def(index).appearance;
    std::optional<Visual> visual = appearance.body ? cutouts_.remainder(index) : appearance.proxy;
    if (!visual) {
        visual = appearance.body;
    }
    if (visual) {
        visual->glazing = find(index, *visual);
    }
    return visual;
}

std::span<const HeldPane> Glazings::all_of(Index body) {
    const Registry& entities = cutouts_.entities;
    std::vector<Index> holders = cutouts_.parts.of_whole(body, entities);
    holders.insert(holders.begin(), body);
    bodies_.resize(std::max<std::size_t>(bodies_.size(), body + 1));
    Glazed& glazed = bodies_[body];
    const auto is_same = [&](const Holder& known, Index index) {
        return known.index == index && known.def == entities.shared_def(index) && known.rest == rest_of(index);
    };
    if (std::ranges::equal(glazed.holders, holders, is_same)) {
        return glazed.panes;
    }
    glazed = {};
    for (const Index index : holders) {
        const std::optional<Visual> visual = visual_of(index);
        const glass::GlazingPtr glazing = visual ? visual->glazing : nullptr;
        glazed.holders.push_back({index, entities.shared_def(index), rest_of(index), glazing});
        for (const glass::PaneShape& pane : glazing ? std::span(glazing->panes) : std::span<const glass::PaneShape>()) {
            glazed.panes.push_back({index, &pane});
        }
    }
    return glazed.panes;
}

} // namespace crumple::world
