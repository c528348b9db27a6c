#include "world/systems/vessels.hpp"

#include "models/vessel/hydrostatics.hpp"
#include "models/vessel/orders.hpp"
#include "models/vessel/rules.hpp"
#include "world/state_table.hpp"

namespace crumple::world {
namespace {

constexpr std::size_t vessels_per_task = 16;

/// A body's mass is costly to change, so it may lag by this share while water is on the move.
constexpr float mass_lag = 0.01f;

bool fits(const vessel::State& state, const Vessel& desc) {
    const auto has_compartment = [&](const vessel::Hole& hole) { return hole.compartment < desc.compartments.size(); };
    return state.tanks.size() == desc.tanks.size() && state.floods.size() == desc.compartments.size() &&
           state.envelopes.size() == desc.envelopes.size() && state.thrusters.size() == desc.thrusters.size() &&
           state.foils.size() == desc.surfaces.size() && state.holes.size() <= vessel::max_parts &&
           std::ranges::all_of(state.holes, has_compartment);
}

Status finish_loading_vessel(std::optional<VesselBody>& body, Index index, const Registry& entities) {
    const vessel::DesignPtr& design = entities.def(index).design;
    if (!design || !body) {
        return expect(!design && !body);
    }
    body->design = design;
    return expect(fits(body->state, design->desc));
}

} // namespace

Type VesselBody::table() {
    using T = VesselBody;
    return record<T>("", derived<&T::design>(), row<&T::state>("state"), row<&T::mass>("mass"));
}

StateTable VesselStore::table() {
    return state_table<VesselStore>(per_entity<&VesselStore::bodies, finish_loading_vessel>("vessel"));
}

bool Vessels::has_water() const {
    const auto floats = [](const VesselBody& body) { return body.design->desc.envelopes.empty(); };
    return water.is_configured() || std::ranges::any_of(store.bodies.values(), floats);
}

void Vessels::add(Index index, const Pose& pose) {
    if (const vessel::DesignPtr& design = entities.def(index).design) {
        const Vec3 in_fixed_frame = OriginShift{globals.origin, {}}(pose.position);
        store.bodies.put(index, {design, initial_state(*design, {in_fixed_frame, pose.rotation})});
    }
}

MassProperties Vessels::load(Index index, const MassProperties& dry) {
    VesselBody* body = store.bodies.find(index);
    if (body == nullptr) {
        return dry;
    }
    const Quat rotation = scene.has_body(index) ? scene.motion(index).pose.rotation : Quat{};
    body->state.dry = dry;
    return loaded(*body->design, body->state, inverse(rotation) * Vec3{0, 1, 0}, water.surroundings());
}

void Vessels::forget_last_step(Index index) {
    if (VesselBody* body = store.bodies.find(index)) {
        body->state.last_step = {};
    }
}

void Vessels::accept_velocity(Index index) {
    if (VesselBody* body = store.bodies.find(index)) {
        const physics::Motion motion = scene.motion(index);
        body->state.last_step.velocity = {motion.linear_velocity, motion.angular_velocity};
        body->state.last_step.center = scene.def(index).mass.center;
    }
}

void Vessels::breach(Index index, Vec3 point, Vec3 direction, float speed, float energy, Entity other) {
    VesselBody* body = store.bodies.find(index);
    const std::optional<DamageDesc>& damage = entities.def(index).damage;
    if (body != nullptr && damage && speed > damage->speed_threshold && entities.owns(index)) {
        // The hull springs back from what a blow at the threshold would do.
        tear_open(*body->design, body->state, point, direction, energy * (1 - square(damage->speed_threshold / speed)),
                  scene.motion(index).pose, {.frame = globals.frame, .entity = entities.entity(index), .other = other},
                  events.list);
    }
}

void Vessels::repair(Index index) {
    if (VesselBody* body = store.bodies.find(index)) {
        salvage(*body->design, body->state);
        scene.wake(index);
    }
}

const vessel::StepResult& Vessels::outcome_of(Index index) const {
    const std::vector<Index>& indices = store.bodies.indices();
    return outcomes[static_cast<std::size_t>(std::ranges::lower_bound(indices, index) - indices.begin())];
}

void Vessels::advance_awake(const vessel::Surroundings& around) {
    jobs.for_each_run(awake.size(), vessels_per_task, [&](std::size_t first, std::size_t end) {
        for (const std::size_t i : std::span(awake).subspan(first, end - first)) {
            const Index index = store.bodies.indices()[i];
            VesselBody& body = store.bodies.values()[i];
            outcomes[i] = advance(*body.design, body.state, scene.def(index).mass, scene.motion_before_forces(index),
                                  around, globals.dt());
        }
    });
}

void Vessels::find_forces() {
    awake.clear();
    sleepers.clear();
    outcomes.resize(store.bodies.size());
    if (outcomes.empty()) {
        return;
    }
    const vessel::Surroundings around = water.surroundings();
    // The wind reaches all that is not under water.
    const float still_below = std::min(
        around.sea.still_below(), around.wind != Vec3{} ? around.sea.level : std::numeric_limits<float>::infinity());
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const Index index = store.bodies.indices()[i];
        if (scene.bounds(index).max.y > still_below) {
            scene.wake(index);
        }
        (scene.is_awake(index) ? awake : sleepers).push_back(i);
    }
    advance_awake(around);
}

void Vessels::catch_up() {
    awake.clear();
    std::ranges::copy_if(sleepers, std::back_inserter(awake),
                         [&](std::size_t i) { return scene.is_awake(store.bodies.indices()[i]); });
    if (!awake.empty()) {
        advance_awake(water.surroundings());
        // No water was moving aboard, so a change of mass can wait for the next step.
        apply_forces();
    }
}

std::vector<Index> Vessels::apply_forces() {
    // A vessel's forces include its weight, so cancel the gravity that the scene is about to add.
    const Vec3 fall = globals.config.gravity * globals.dt();
    std::vector<Index> reloaded;
    for (const std::size_t i : awake) {
        const Index index = store.bodies.indices()[i];
        const vessel::StepResult& outcome = outcomes[i];
        if (outcome.is_restless) {
            scene.wake(index);
        }
        scene.add_velocity(index, outcome.change.linear - fall, outcome.change.angular);

        const float mass = outcome.mass.mass;
        const bool is_steady = std::exchange(store.bodies.values()[i].mass, mass) == mass;
        if (std::abs(mass - scene.def(index).mass.mass) > (is_steady ? 0 : mass_lag * mass)) {
            reloaded.push_back(index);
        }
        if (outcome.new_conditions != 0 || outcome.newly_flooded != 0) {
            report(outcome, {.frame = globals.frame + 1, .entity = entities.entity(index)}, events.list);
        }
    }
    return reloaded;
}

} // namespace crumple::world
