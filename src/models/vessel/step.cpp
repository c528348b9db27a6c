#include "models/vessel/step.hpp"

#include "models/vessel/envelope.hpp"
#include "models/vessel/flooding.hpp"
#include "models/vessel/hull_forces.hpp"
#include "models/vessel/propulsion.hpp"

#include <bit>

namespace crumple::vessel {
namespace {

/// Moves the water aboard, and weighs the vessel. `has_moved` says whether any water did.
MassProperties step_water(const Design& design, State& state, Vec3 acceleration, const Surroundings& surroundings,
                          const Equations& equations, bool& has_moved) {
    has_moved = pump_tanks(design, state, equations.dt());
    if (state.floods.empty()) {
        return loaded(design, state, {}, surroundings.water_density);
    }
    const float gravity = downwards(surroundings.gravity);
    const float sway = gravity > 0 ? equations.from_world(acceleration).x / gravity : 0;
    slosh(design, state, equations.up().x + sway, gravity, equations.dt());

    thread_local std::vector<Pool> pools;
    find_pools(design, state, equations.up(), true, surroundings.simd, pools);
    const MassProperties mass = loaded(design, state, pools, surroundings.water_density);
    has_moved |= flood(design, state, pools, equations.pose(), surroundings, equations.dt());
    return mass;
}

void step_parts(const Design& design, State& state, const Surroundings& surroundings, Equations& equations) {
    const Vessel& desc = design.desc;
    for (std::size_t i = 0; i < state.envelopes.size(); ++i) {
        step_envelope(desc.envelopes[i], state.envelopes[i], surroundings, equations);
    }
    for (std::size_t i = 0; i < state.thrusters.size(); ++i) {
        const std::optional<std::size_t> foil = design.steering[i];
        const Quat turn = foil ? rotation_about(desc.surfaces[*foil].hinge, state.foils[*foil].angle) : Quat{};
        step_thruster(desc.thrusters[i], turn * desc.thrusters[i].axis, state.thrusters[i], !state.is_crushed(),
                      surroundings, equations);
    }
    for (std::size_t i = 0; i < state.foils.size(); ++i) {
        step_foil(desc.surfaces[i], state.foils[i], surroundings, equations);
    }
    equations.add_force(equations.from_world(std::exchange(state.force, {})), {});
    equations.add_impulse({{}, equations.from_world(std::exchange(state.torque, {})) * equations.dt()});
}

/// Each condition has hysteresis, so that waves do not report it repeatedly.
std::uint32_t conditions_now(const Design& design, std::uint32_t held, float wet_share, const Sea& sea,
                             const Equations& equations) {
    using namespace condition;
    if (wet_share > 0.9999f) {
        held = (held | submerged) & ~afloat;
    } else if (wet_share < 0.98f || (held & submerged) == 0) {
        held = (held | afloat) & ~submerged;
    }
    if (equations.up().y < 0 && wet_share > 0) {
        held |= capsized;
    } else if (equations.up().y > 0.7f) {
        held &= ~capsized;
    }
    if (design.desc.crush_depth && sea.depth(equations.pose() * design.desc.gauge) > *design.desc.crush_depth) {
        held |= crushed;
    }
    return held;
}

/// Whether its parts may yet move it, however still it lies now.
bool is_at_work(const State& state) {
    return !state.envelopes.empty() || std::ranges::any_of(state.thrusters, [](const ThrusterState& one) {
        return one.command != 0 || one.source != 0;
    }) || std::ranges::any_of(state.floods, [](const Flood& one) {
        return one.volume > 0 && std::abs(one.tilt_rate) > 1e-3f;
    });
}

} // namespace

Twist outside_change(const LastStep& last_step, const MassProperties& body, const physics::Motion& motion) {
    if (last_step.is_known == 0) {
        return {};
    }
    const Vec3 shift = motion.pose.rotation * (body.center - last_step.center);
    return {motion.linear_velocity - last_step.velocity.linear - cross(motion.angular_velocity, shift),
            motion.angular_velocity - last_step.velocity.angular};
}

Surroundings with_own_gravity(const Design& design, Surroundings surroundings) {
    surroundings.gravity = design.desc.gravity ? Vec3{0, -*design.desc.gravity, 0} : surroundings.gravity;
    return surroundings;
}

StepResult advance(const Design& design, State& state, const MassProperties& body, const physics::Motion& motion,
                   Surroundings surroundings, float dt) {
    surroundings = with_own_gravity(design, surroundings);
    const std::uint64_t was_flooded = state.flooded;
    // No event is reported for starting afloat or submerged.
    const std::uint32_t held = state.conditions != 0 ? state.conditions : condition::afloat | condition::submerged;

    Equations equations(motion, body.center, dt);
    const Twist outside = outside_change(state.last_step, body, motion);
    equations.add_impulse(
        {equations.from_world(outside.linear) * body.mass, body.inertia * equations.from_world(outside.angular)});

    bool has_water_moved = false;
    const MassProperties mass = step_water(design, state, (state.last_step.change + outside.linear) / dt, surroundings,
                                           equations, has_water_moved);
    equations.add_mass(mass);
    equations.add_force(equations.from_world(surroundings.gravity) * mass.mass, mass.center);

    const Immersion wet = immerse(design.hull->stepped(), to_affine(motion.pose), surroundings.sea, surroundings.simd);
    if (wet.volume > 0) {
        add_water_forces(design, wet, mass, surroundings, equations);
    }
    add_windage(design, wet, surroundings, equations);
    step_parts(design, state, surroundings, equations);

    const Twist solved = equations.solve();
    const Twist change = solved - outside;
    state.last_step = {{motion.linear_velocity + change.linear, motion.angular_velocity + change.angular},
                       body.center,
                       change.linear,
                       1};
    state.conditions =
        conditions_now(design, state.conditions, wet.volume / design.hull->volume(), surroundings.sea, equations);
    return {change,
            mass,
            added_mass(design, surroundings.water_density * wet.volume),
            state.conditions & ~held,
            state.flooded & ~was_flooded,
            has_water_moved || is_at_work(state) || is_accelerating(solved, design.gyration, dt)};
}

void report(const StepResult& result, Event prototype, std::vector<Event>& events) {
    for (const auto& [flag, kind] : {std::pair{condition::afloat, EventKind::vessel_surfaced},
                                     {condition::submerged, EventKind::vessel_submerged},
                                     {condition::capsized, EventKind::vessel_capsized},
                                     {condition::crushed, EventKind::vessel_crushed}}) {
        if ((result.new_conditions & flag) != 0) {
            events.emplace_back(prototype).kind = kind;
        }
    }
    prototype.kind = EventKind::vessel_flooded;
    for (std::uint64_t left = result.newly_flooded; left != 0; left &= left - 1) {
        events.emplace_back(prototype).compartment = static_cast<std::uint32_t>(std::countr_zero(left));
    }
}

StepResult advance(const Design& design, FreeVessel& craft, const Surroundings& surroundings, float dt) {
    auto& [pose, linear, angular] = craft.motion;
    const StepResult result = advance(design, craft.state, craft.body, craft.motion, surroundings, dt);
    linear += result.change.linear;
    angular += result.change.angular;

    // It turns with its angular momentum kept.
    const Mat3 spread = craft.body.inertia * (1 / craft.body.mass);
    const Vec3 momentum = pose.rotation * (spread * (inverse(pose.rotation) * angular));
    const Quat turned = normalized(rotation_about(normalized(angular), length(angular) * dt) * pose.rotation);
    pose.position += linear * dt + (pose.rotation * craft.body.center - turned * craft.body.center);
    pose.rotation = turned;
    const float energy = dot(angular, momentum);
    angular = turned * (inverse(spread) * (inverse(turned) * momentum));
    // A long body that spins by radians in a step would gain energy without end.
    if (const float after = dot(angular, momentum); after > 1.01f * energy && energy > 0) {
        angular = angular * std::sqrt(energy / after);
    }

    linear += cross(angular, turned * (result.mass.center - craft.body.center));
    craft.body = result.mass;
    return result;
}

} // namespace crumple::vessel
