#include "world/systems/hits.hpp"

#include "world/systems/surfaces.hpp"

namespace crumple::world {
namespace {

/// m/s. A contact in which nothing approaches or changes speed this fast is at rest. It is also the most that a hit
/// can lose by ending early.
constexpr float min_impact_speed = 0.1f;

/// Calls `visit` with each body's run of `items`, which are sorted by body.
template <class Item, class Visit> void for_each_body(std::vector<Item>& items, Visit visit) {
    for (auto first = items.begin(); first != items.end();) {
        const auto end = std::ranges::upper_bound(first, items.end(), first->body, {}, &Item::body);
        visit(first->body, std::span(first, end));
        first = end;
    }
}

} // namespace

// A swinging part counts as its carrier.
bool Hits::takes_hits(Index body) const {
    const std::optional<Mount>& mount = parts.store.mounts[body];
    const Index struck = mount ? mount->carrier : body;
    const bool has_state = store.bodies[struck].health || store.bodies[struck].lattice;
    return (!mount || mount->phase == PartPhase::swinging) &&
           (has_state ? entities.owns(struck) : damage.structures.is_candidate(struck));
}

void Hits::note(const physics::SolvedContact& contact, damage::ContactSample sample, Vec3 inwards,
                Vec3 velocity_change) {
    if (!takes_hits(sample.body)) {
        return;
    }
    const float weight = scene.def(sample.body).mass.mass * std::max(0.0f, -dot(globals.config.gravity, inwards));
    sample.order = static_cast<std::uint32_t>(samples.size());
    sample.load = contact.impulse - weight * globals.dt();
    sample.approach_speed = contact.approach_speed;
    sample.speed_gain = dot(velocity_change, inwards);
    sample.speed_change = std::max({0.0f, contact.approach_speed - contact.closing_speed, sample.speed_gain});
    sample.closing |= contact.closing_speed > min_impact_speed;
    if (sample.load > 0) {
        samples.push_back(sample);
    }
}

void Hits::note_both(const physics::SolvedContact& c) {
    damage::ContactSample a{c.a, 0, entities.entity(c.b), c.point_a, -c.normal_a, c.patch_a};
    damage::ContactSample b{c.b, 0, entities.entity(c.a), c.point_b, c.normal_b, c.patch_b};
    a.rubbing = {length(c.sliding_velocity), c.friction_work, c.tag_a, surface_at(entities, scene, spot_b(c))};
    b.rubbing = {a.rubbing.speed, c.friction_work, c.tag_b, surface_at(entities, scene, spot_a(c))};
    note(c, a, -c.normal, c.velocity_change_a);
    note(c, b, c.normal, c.velocity_change_b);
}

void Hits::add_pushes() {
    std::ranges::sort(samples, {},
                      [](const damage::ContactSample& sample) { return std::pair(sample.body, sample.order); });
    for_each_body(samples, [&](Index body, std::span<damage::ContactSample> own) {
        // A swinging part has its whole carrier behind it.
        const std::optional<Mount>& mount = parts.store.mounts[body];
        separate_impacts(own, scene.def(mount ? mount->carrier : body).mass.mass);
        for (const damage::ContactSample& sample : own) {
            store.episodes.add(sample);
        }
    });
    samples.clear();
}

// All the hits that ended on one body in this step. The lattice takes only the strongest.
void Hits::apply_episodes(Index body, std::span<const damage::Episode> episodes) {
    if (parts.store.mounts[body]) {
        for (const damage::Episode& episode : episodes) {
            parts.load(body, episode.impulse, false);
        }
        return;
    }
    const float mass = motions.mass(body).mass;
    const damage::Episode& strongest = *std::ranges::max_element(episodes, {}, &damage::Episode::impulse);
    if (globals.time >= store.next_yield[body] && damage.bend(body, strongest.to_hit(mass), strongest.others)) {
        store.next_yield.set(body, globals.time + bending_of(entities.def(body))->cooldown);
    }
    for (const damage::Episode& episode : episodes) {
        damage.apply_damage(body, episode.to_hit(mass), episode.others[0]);
    }
}

void Hits::step(std::span<const physics::SolvedContact> of_structures) {
    for (const physics::SolvedContact& contact :
         scene.impacts(min_impact_speed, [&](Index body) { return takes_hits(body); })) {
        note_both(contact);
    }
    // A structure's rebound is excluded, or one crash would damage it more than a rigid body.
    for (physics::SolvedContact contact : of_structures) {
        if (contact.approach_speed > min_impact_speed) {
            contact.impulse *=
                contact.approach_speed / (contact.approach_speed - std::min(contact.closing_speed, 0.0f));
            note_both(contact);
        }
    }
    add_pushes();
    store.episodes.finish(globals.dt(), finished);
    for_each_body(finished, [&](Index body, std::span<const damage::Episode> own) { apply_episodes(body, own); });
    // Glass does not wait for a hit to end.
    for (const damage::Episode& open : store.episodes.open()) {
        if (open.is_steady == 0 && open.impulse > 0 && !parts.store.mounts[open.body]) {
            parts.panes.strike(open.body, open.to_hit(motions.mass(open.body).mass), open.others[0]);
        }
    }
}

} // namespace crumple::world
