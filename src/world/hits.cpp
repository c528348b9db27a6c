#include "world/hits.hpp"

#include "world/health.hpp"
#include "world/parts.hpp"

namespace crumple::world {
namespace {

/// m/s. A contact in which nothing approaches or changes speed this fast is resting or pushing, however hard.
constexpr float least_violence = 0.5f;

bool feels_hits(const Object& object) {
    return object.mount ? object.mount->phase == PartPhase::swinging : object.scars.damage || object.scars.lattice;
}

/// `push` is the contact's normal, pointing into `body`.
void add_side(Simulation& sim, Index body, Index other, float impulse, Vec3 push, Vec3 point, const Bounds& patch) {
    if (!feels_hits(sim.object(body))) {
        return;
    }
    const physics::Motion motion = sim.scene->motion(body);
    const float weight = sim.scene->def(body).mass.mass * std::max(0.0f, -dot(sim.state.config.gravity, push));
    const float beyond_weight = impulse - weight * sim.dt();
    if (beyond_weight > 0) {
        const bool closing =
            dot(sim.scene->motion(other).linear_velocity - motion.linear_velocity, push) > least_violence / 2;
        sim.state.episodes.add(body, other, beyond_weight, point, inverse(motion.pose.rotation) * push, patch, closing);
    }
}

/// All the hits that ended on one body in this step. The lattice takes only the strongest.
void strike_body(Simulation& sim, Index body, std::span<const damage::Episode> episodes) {
    if (sim.object(body).mount) {
        for (const damage::Episode& episode : episodes) {
            load_part(sim, body, episode.impulse, true);
        }
        return;
    }
    const float mass = sim.scene->def(body).mass.mass;
    const damage::Episode& strongest = *std::ranges::max_element(episodes, {}, &damage::Episode::impulse);
    if (yields_to(sim, body, strongest.strike(mass))) {
        bend(sim, body, strongest.strike(mass), sim.entity(strongest.other));
    }
    for (const damage::Episode& episode : episodes) {
        if (sim.record(body).damage) {
            harm(sim, body, episode.strike(mass), sim.entity(episode.other));
        }
    }
}

} // namespace

void take_hits(Simulation& sim) {
    for (const physics::Contact& contact : sim.scene->impacts(least_violence)) {
        add_side(sim, contact.a, contact.b, contact.impulse, -contact.normal, contact.point_a, contact.patch_a);
        add_side(sim, contact.b, contact.a, contact.impulse, contact.normal, contact.point_b, contact.patch_b);
    }
    sim.state.episodes.finish(sim.dt(), sim.finished);
    for (auto first = sim.finished.begin(); first != sim.finished.end();) {
        const auto end = std::ranges::upper_bound(first, sim.finished.end(), first->body, {}, &damage::Episode::body);
        strike_body(sim, first->body, {first, end});
        first = end;
    }
}

} // namespace crumple::world
