#include "world/systems/panes.hpp"

#include "models/glass/breaking.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

std::string side_of(const glass::PaneShape& pane, const Bounds& body) {
    constexpr float off_centre = 0.15f; // of half the body's width
    const Vec3 place = center(pane.bounds) - center(body);
    const bool is_lamp = pane.kind == PaneKind::lamp;
    const std::string end = (is_lamp ? place.z : pane.normal.z) > 0 ? "front" : "rear";
    if (std::abs(place.x) <= off_centre * half_extents(body).x) {
        return end;
    }
    return (is_lamp ? end + "." : "") + (place.x > 0 ? "left" : "right");
}

} // namespace

std::optional<Vec3> fracture_in(const glass::PaneShape& pane, const Fractures& fractures) {
    for (const Vec3 point : fractures ? std::span(*fractures) : std::span<const Vec3>()) {
        if (pane.probe_at(point)) {
            return point;
        }
    }
    return {};
}

std::optional<Index> Panes::piece_of(const HeldPane& pane) const {
    if (const std::optional<Mount>& mount = parts.mounts[pane.holder]) {
        return mount->carrier;
    }
    return entities.def(pane.holder).holds(center(pane.shape->bounds)) ? pane.holder : entities.offcut_of(pane.holder);
}

bool Panes::is_on(const HeldPane& pane, Index piece) const {
    const std::optional<Mount>& mount = parts.mounts[pane.holder];
    return (!mount || mount->phase <= PartPhase::swinging) && piece_of(pane) == piece;
}

void Panes::report(const HeldPane& pane, std::size_t number, Vec3 origin, Entity other) {
    const Index piece = piece_of(pane).value_or(pane.holder);
    const std::optional<Mount>& mount = parts.mounts[pane.holder];
    const bool is_loose = mount && mount->phase != PartPhase::attached;
    const Vec3 point = is_loose ? motions.pose(pane.holder) * (inverse(mount->rest) * origin)
                                : motions.pose(piece) * (origin + dents.displacement(piece, origin));
    const EventKind kind = pane.shape->kind == PaneKind::lamp ? EventKind::lamp_broken : EventKind::glass_broken;
    Event& event = events.emit(kind, entities.entity(piece), other);
    event.point = point;
    event.pane = static_cast<std::uint32_t>(number);
    event.part = mount ? entities.entity(pane.holder) : Entity{};
}

template <class Test> void Panes::break_if(Index index, Entity other, const Test& test) {
    const Index keeper = keeper_of(index);
    if (!entities.owns(keeper)) {
        return;
    }
    const std::span<const HeldPane> all = glazings.all_of(keeper);
    std::vector<Vec3> added;
    for (std::size_t number = 0; number < all.size(); ++number) {
        const HeldPane& pane = all[number];
        const bool is_whole = !fracture_in(*pane.shape, store.bodies[keeper].fractures);
        if (const std::optional<Vec3> origin = is_whole ? test(pane) : std::nullopt) {
            added.push_back(*origin);
            report(pane, number, *origin, other);
        }
    }
    if (!added.empty()) {
        // This leaves out those of panes that it no longer has.
        std::ranges::transform(broken(keeper), std::back_inserter(added), &BrokenPane::origin);
        store.bodies.edit(keeper).fractures = std::make_shared<const std::vector<Vec3>>(std::move(added));
    }
}

void Panes::strike(Index body, const damage::LocalHit& hit, Entity other) {
    static const float usual_threshold = DamageDesc().speed_threshold;
    const std::optional<DamageDesc>& desc = entities.def(body).damage;
    const float threshold = desc ? desc->speed_threshold : usual_threshold;
    const glass::Blow blow(hit, threshold, entities.exists(other) ? motions.mass(other.index).mass : 0);
    if (!blow.can_break()) {
        return;
    }
    const bool shows_dents = desc && !store.bodies[body].lattice;
    break_if(body, other, [&](const HeldPane& pane) -> std::optional<Vec3> {
        if (!is_on(pane, body)) {
            return {};
        }
        const std::optional<Vec3> origin = glass::break_by_blow(*pane.shape, blow);
        return origin || !shows_dents ? origin : glass::break_by_dents(*pane.shape, store.bodies[body].health->impacts);
    });
}

void Panes::strain(Index body) {
    const std::optional<deform::Lattice>& lattice = store.bodies[body].lattice;
    if (lattice && lattice->max_offset() >= glass::least_breaking_offset) {
        break_if(body, {}, [&](const HeldPane& pane) {
            return is_on(pane, body) ? glass::break_by_strain(*pane.shape, *lattice) : std::nullopt;
        });
    }
}

void Panes::shatter(Index part) {
    break_if(part, {}, [&](const HeldPane& pane) {
        return pane.holder == part ? std::optional(pane.shape->middle()) : std::nullopt;
    });
}

void Panes::report_since(Index body, const Fractures& before) {
    for (const auto& [number, origin] : broken(body)) {
        if (const HeldPane& pane = glazings.all_of(body)[number]; !fracture_in(*pane.shape, before)) {
            report(pane, number, origin, {});
        }
    }
}

std::vector<BrokenPane> Panes::broken(Index body) {
    const Index keeper = keeper_of(body);
    const Fractures& fractures = store.bodies[keeper].fractures;
    std::vector<BrokenPane> found;
    const std::span<const HeldPane> all = fractures ? glazings.all_of(keeper) : std::span<const HeldPane>();
    for (std::uint32_t number = 0; number < all.size(); ++number) {
        if (const std::optional<Vec3> origin = fracture_in(*all[number].shape, fractures)) {
            found.push_back({number, *origin});
        }
    }
    return found;
}

std::vector<Pane> Panes::list(Index body) {
    const Index keeper = keeper_of(body);
    const std::span<const HeldPane> all = glazings.all_of(keeper);
    std::vector<Pane> panes;
    std::map<std::string, int> uses;
    for (const HeldPane& pane : all) {
        const glass::PaneShape& shape = *pane.shape;
        std::string name = shape.name;
        if (std::ranges::count(all, name, [](const HeldPane& each) -> const auto& { return each.shape->name; }) > 1) {
            name.append(".").append(side_of(shape, entities.def(keeper).hull));
        }
        if (const int use = ++uses[name]; use > 1) {
            name += fmt::format(".{}", use);
        }
        const Index holder = pane.holder == keeper ? piece_of(pane).value_or(keeper) : pane.holder;
        panes.push_back({std::move(name), shape.kind, entities.entity(holder), shape.bounds,
                         fracture_in(shape, store.bodies[keeper].fractures).has_value()});
    }
    return panes;
}

} // namespace crumple::world
