#include "world/host/proxies.hpp"

#include "core/error.hpp"
#include "io/numbers.hpp"
#include "world/host/hosted.hpp"

#include <fmt/format.h>

namespace crumple::world {
namespace {

std::string name_of_proxy(HostId id) { return fmt::format("{}{}", proxy_prefix, id); }

template <class Visit> void for_each_proxy(const Simulation& sim, Visit visit) {
    const auto& names = *sim.entities.names;
    for (auto at = names.lower_bound(proxy_prefix); at != names.end() && at->first.starts_with(proxy_prefix); ++at) {
        if (const std::optional<HostId> id = host_id(sim, at->second)) {
            visit(at->second, *id);
        }
    }
}

/// Null for a proxy that the world has already.
Result<DefPtr> compile_if_new(Simulation& sim, const Proxy& proxy) {
    CRUMPLE_TRY(within("motion", check_motion(proxy.motion)));
    std::string name = name_of_proxy(proxy.id);
    if (const auto found = sim.entities.names->find(name); found != sim.entities.names->end()) {
        if (!host_id(sim, found->second)) {
            return fail(ErrorCode::duplicate_name, "id", "there is already an entity named '{}', with no Body", name);
        }
        return DefPtr();
    }
    if (proxy.body == nullptr) {
        return fail(ErrorCode::missing_field, "body", "is needed, as {} is not a proxy yet", proxy.id);
    }
    const Pose& pose = proxy.motion.pose;
    return sim.cutouts.compile(std::move(name),
                               {.transform = Transform3D{pose.position, pose.rotation}, .body = *proxy.body}, {});
}

void move_proxy(Simulation& sim, Index index, const BodyMotion& given) {
    physics::Motion motion = to_motion(given);
    const physics::Motion now = sim.scene->motion(index);
    if (sim.scene->def(index).kind == BodyKind::fixed) {
        motion = {motion.pose};
    }
    // A proxy that has not moved wakes nothing, and invalidates no ground cache.
    if (motion.pose != now.pose || motion.linear_velocity != now.linear_velocity ||
        motion.angular_velocity != now.angular_velocity) {
        sim.bodies.move(index, motion);
    }
}

} // namespace

std::optional<HostId> host_id(const Simulation& sim, Index index) {
    const EntityDef& def = sim.entities.def(index);
    if (!def.components.body || !def.name.starts_with(proxy_prefix)) {
        return {};
    }
    const std::string_view digits = std::string_view(def.name).substr(proxy_prefix.size());
    HostId id = 0;
    const auto [end, error] = read_number(digits, id);
    const bool is_plain =
        error == std::errc() && end == digits.data() + digits.size() && (digits[0] != '0' || digits.size() == 1);
    return is_plain ? std::optional(id) : std::nullopt;
}

Status set_proxies(Simulation& sim, std::span<const Proxy> proxies) {
    struct Listed {
        const Proxy* proxy;
        DefPtr def;
    };
    std::vector<Listed> list;
    list.reserve(proxies.size());
    for (const Proxy& proxy : proxies) {
        Result<DefPtr> def = compile_if_new(sim, proxy);
        if (!def) {
            return within(fmt::format("proxies[{}]", list.size()), def.error());
        }
        list.push_back({&proxy, *std::move(def)});
    }
    // The host's order may come from a hash map, and must not decide which index a proxy gets.
    const auto id_of = [](const Listed& listed) { return listed.proxy->id; };
    std::ranges::sort(list, {}, id_of);
    if (const auto twice = std::ranges::adjacent_find(list, {}, id_of); twice != list.end()) {
        return fail(ErrorCode::duplicate_name, "proxies", "lists {} twice", id_of(*twice));
    }
    std::vector<Index> left_out;
    for_each_proxy(sim, [&](Index index, HostId id) {
        if (!std::ranges::binary_search(list, id, {}, id_of)) {
            left_out.push_back(index);
        }
    });
    CRUMPLE_TRY(sim.entities.check_capacity(
        std::ranges::count_if(list, [](const Listed& each) { return bool(each.def); }) - std::ssize(left_out)));

    for (const Index index : left_out) {
        sim.editor.despawn(index);
    }
    for (const auto& [proxy, def] : list) {
        move_proxy(sim, def ? sim.editor.spawn(def) : sim.entities.names->find(name_of_proxy(proxy->id))->second,
                   proxy->motion);
    }
    return {};
}

void swept_bounds(const Simulation& sim, std::vector<Bounds>& boxes) {
    constexpr float margin = 0.3f; // m. A crash can knock a body this far off its course in a step.
    boxes.clear();
    for (const Index index : sim.scene->moving_bodies()) {
        if (host_id(sim, index)) {
            continue;
        }
        const float overhang =
            sim.vehicles.has(index) ? sim.vehicles.store.fleet.lane_body(sim.vehicles.slot(index)).overhang : 0;
        const physics::Motion motion = sim.scene->motion(index);
        const Bounds box = sim.scene->bounds(index);
        const float swing =
            std::min(length(motion.angular_velocity) * sim.globals.dt(), 1.0f) * length(half_extents(box));
        boxes.push_back(swept(grown(box, overhang + swing + margin), motion.linear_velocity * sim.globals.dt()));
    }
}

void ProxyImpulses::begin_step(const Simulation& sim) {
    entries_.clear();
    for_each_proxy(sim, [&](Index index, HostId id) {
        const physics::BodyDef& def = sim.scene->def(index);
        const bool is_dynamic = def.kind == BodyKind::dynamic;
        entries_.push_back({index, id, is_dynamic, is_dynamic && sim.scene->is_jointed(index),
                            sim.scene->motion(index).pose * def.mass.center, momentum_of(*sim.scene, index)});
    });
    std::ranges::sort(entries_, {}, &Entry::index);
}

void ProxyImpulses::note_forces(const Simulation& sim) {
    for (Entry& entry : entries_) {
        entry.is_disturbed |= entry.is_dynamic && momentum_of(*sim.scene, entry.index).linear != entry.before.linear;
    }
}

ProxyImpulses::Entry* ProxyImpulses::find(Index index) {
    const auto found = std::ranges::lower_bound(entries_, index, {}, &Entry::index);
    return found != entries_.end() && found->index == index ? &*found : nullptr;
}

bool ProxyImpulses::spread(Index from, Index body) {
    const Entry* const source = find(from);
    Entry* const entry = find(body);
    return entry != nullptr && entry->is_dynamic && (source == nullptr || source->is_disturbed) &&
           !std::exchange(entry->is_disturbed, true);
}

void ProxyImpulses::end_step(Simulation& sim, std::vector<HostImpulse>& impulses) {
    if (entries_.empty()) {
        return;
    }
    contacts_.clear();
    for (const std::span<const physics::SolvedContact> solved :
         {sim.scene->contacts(), sim.structures.stepper.contacts()}) {
        std::ranges::copy_if(solved, std::back_inserter(contacts_), [&](const physics::SolvedContact& contact) {
            return contact.impulse > 0 && (find(contact.a) != nullptr || find(contact.b) != nullptr);
        });
    }
    for (bool spreads = true; std::exchange(spreads, false);) {
        for (const physics::SolvedContact& contact : contacts_) {
            spreads |= spread(contact.a, contact.b) || spread(contact.b, contact.a);
        }
    }
    for (const Entry& entry : entries_) {
        if (entry.is_disturbed) {
            const Momentum gain = gained(sim, entry.index, entry.before);
            impulses.push_back({entry.id, entry.center, gain.linear, gain.angular});
        }
    }
    // An immovable body may still need the impulse, in order to break.
    for (const physics::SolvedContact& contact : contacts_) {
        const Entry* const a = find(contact.a);
        const Entry* const b = find(contact.b);
        if (const Entry* const struck = a != nullptr ? a : b; (a == nullptr || b == nullptr) && !struck->is_dynamic) {
            const Vec3 on_b = contact.normal * contact.impulse + contact.friction_impulse;
            impulses.push_back({struck->id, contact.point, struck == b ? on_b : -on_b});
        }
    }
}

} // namespace crumple::world
