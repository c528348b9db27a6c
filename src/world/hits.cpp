#include "world/hits.hpp"

#include "world/bodies.hpp"
#include "world/health.hpp"
#include "world/parts.hpp"
#include "world/structures.hpp"

namespace crumple::world {
namespace {

/// m/s. A contact in which nothing approaches or changes speed this fast is at rest. It is also the most that a hit
/// can lose by ending early.
constexpr float least_violence = 0.1f;

bool feels_hits(const Object& object) {
    const bool can_be_harmed =
        object.mount ? object.mount->phase == PartPhase::swinging : object.scars.damage || object.record->pieces;
    return can_be_harmed && !object.is_replica;
}

void note_contact(Simulation& sim, const physics::Contact& c) {
    note_push(sim, c, {c.a, 0, sim.entity(c.b), c.point_a, -c.normal_a, c.patch_a}, -c.normal, c.velocity_change_a);
    note_push(sim, c, {c.b, 0, sim.entity(c.a), c.point_b, c.normal_b, c.patch_b}, c.normal, c.velocity_change_b);
}

void note_pushes(Simulation& sim) {
    for (const physics::Contact& contact : sim.scene->impacts(least_violence)) {
        note_contact(sim, contact);
    }
    // A structure's rebound is its own doing, and would make one crash harm it more than it harms a rigid body.
    for (physics::Contact contact : sim.soft_stepper.contacts()) {
        if (contact.approach_speed > least_violence) {
            contact.impulse *=
                contact.approach_speed / (contact.approach_speed - std::min(contact.closing_speed, 0.0f));
            note_contact(sim, contact);
        }
    }
}

void push_body(Simulation& sim, Index body, std::span<damage::Push> pushes) {
    // A swinging part has its whole carrier behind it.
    const std::optional<Mount>& mount = sim.object(body).mount;
    find_collisions(pushes, sim.scene->def(mount ? mount->carrier : body).mass.mass);
    for (const damage::Push& push : pushes) {
        sim.state.episodes.add(push);
    }
}

/// All the hits that ended on one body in this step. The lattice takes only the strongest.
void strike_body(Simulation& sim, Index body, std::span<const damage::Episode> episodes) {
    if (sim.object(body).mount) {
        for (const damage::Episode& episode : episodes) {
            load_part(sim, body, episode.impulse, false);
        }
        return;
    }
    const float mass = present_mass(sim, body).mass;
    const damage::Episode& strongest = *std::ranges::max_element(episodes, {}, &damage::Episode::impulse);
    if (sim.state.time >= sim.object(body).next_yield && bend(sim, body, strongest.strike(mass), strongest.others)) {
        sim.edit(body).next_yield = sim.state.time + bending_of(sim.record(body))->cooldown;
    }
    for (const damage::Episode& episode : episodes) {
        harm(sim, body, episode.strike(mass), episode.others[0]);
    }
}

/// Calls `visit` with each body's run of `items`, which are sorted by body.
template <class Item, class Visit> void for_each_body(Simulation& sim, std::vector<Item>& items, Visit visit) {
    for (auto first = items.begin(); first != items.end();) {
        const auto end = std::ranges::upper_bound(first, items.end(), first->body, {}, &Item::body);
        visit(sim, first->body, std::span(first, end));
        first = end;
    }
}

} // namespace

void note_push(Simulation& sim, const physics::Contact& contact, damage::Push push, Vec3 inwards,
               Vec3 velocity_change) {
    if (!feels_hits(sim.object(push.body))) {
        return;
    }
    const float weight = sim.scene->def(push.body).mass.mass * std::max(0.0f, -dot(sim.state.config.gravity, inwards));
    push.order = static_cast<std::uint32_t>(sim.pushes.size());
    push.load = contact.impulse - weight * sim.dt();
    push.speed_change = std::max({0.0f, contact.approach_speed - contact.closing_speed, dot(velocity_change, inwards)});
    push.closing |= contact.closing_speed > least_violence;
    if (push.load > 0) {
        sim.pushes.push_back(push);
    }
}

void take_pushes(Simulation& sim) {
    std::ranges::sort(sim.pushes, {}, [](const damage::Push& push) { return std::pair(push.body, push.order); });
    for_each_body(sim, sim.pushes, push_body);
    sim.pushes.clear();
}

void take_hits(Simulation& sim) {
    note_pushes(sim);
    take_pushes(sim);
    sim.state.episodes.finish(sim.dt(), sim.finished);
    for_each_body(sim, sim.finished, strike_body);
}

} // namespace crumple::world
