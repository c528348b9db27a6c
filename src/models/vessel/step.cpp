#include "models/vessel/step.hpp"

#include "models/vessel/envelope.hpp"
#include "models/vessel/flooding.hpp"
#include "models/vessel/propulsion.hpp"

#include <bit>

namespace crumple::vessel {
namespace {

/// What contacts, wheels and impulses have done to the velocity since the last step.
Twist outside_change(const LastStep& last_step, const MassProperties& body, const physics::Motion& motion) {
    if (last_step.is_known == 0) {
        return {};
    }
    const Vec3 shift = motion.pose.rotation * (body.center - last_step.center);
    return {motion.linear_velocity - last_step.velocity.linear - cross(motion.angular_velocity, shift),
            motion.angular_velocity - last_step.velocity.angular};
}

/// The length of a rectangle with the waterplane's fore-and-aft second moment.
float sailing_length(const Waterplane& plane, Quat rotation) {
    const Vec3 bow = rotation * Vec3{0, 0, 1};
    const float spread = bow.x * bow.x * plane.xx + 2 * bow.x * bow.z * plane.xz + bow.z * bow.z * plane.zz;
    return std::sqrt(12 * std::max(spread / plane.area, 1e-9f));
}

/// The fraction of `wave_drag` that applies. It rises steeply, and is a half at a Froude number of 0.5.
float wave_making(float speed, float length, float gravity) {
    const float past_hump = square(square(std::min(4 * speed * speed / (gravity * length), 100.0f)));
    return past_hump / (1 + past_hump);
}

void add_resistance(const Design& design, const Immersion& wet, const Surroundings& surroundings,
                    Equations& equations) {
    const Vessel& desc = design.desc;
    const float displaced = surroundings.water_density * wet.volume;
    equations.add_mass(desc.added_mass * displaced, scaled(desc.added_inertia, design.gyration) * displaced);

    const float share = wet.volume / design.hull->volume();
    const Vec3 velocity = equations.velocity().linear;
    Vec3 damping = (desc.hull_damping + scaled(desc.hull_drag, abs(velocity))) * share;
    const float gravity = downwards(surroundings.gravity);
    if (desc.wave_drag > 0 && wet.waterplane.area > 0 && velocity.z != 0 && gravity > 0) {
        const float wave_fraction =
            wave_making(velocity.z, sailing_length(wet.waterplane, equations.pose().rotation), gravity);
        damping.z += wave_fraction * desc.wave_drag * displaced * gravity / std::abs(velocity.z);
    }
    equations.damp(damping, desc.angular_damping * share);
}

/// Buoyancy is a spring. For an ordinary hull it is integrated explicitly, which loses no energy. For a very light one
/// it is too stiff, and becomes implicit in proportion to (ω dt)².
void add_buoyancy(const Immersion& wet, const MassProperties& mass, const Surroundings& surroundings,
                  Equations& equations) {
    constexpr float max_explicit_stiffness = 0.1f; // (ω dt)²
    const float specific_weight = surroundings.water_density * downwards(surroundings.gravity);
    const float buoyancy = specific_weight * wet.volume;
    const Vec3 up = equations.up();
    const Vec3 center = equations.from_world(wet.center);
    equations.add_force(up * buoyancy, center);

    const Waterplane& plane = wet.waterplane;
    const float skew = plane.xx > 0 ? plane.xz / plane.xx : 0;
    const float pendulum = buoyancy * std::abs(dot(center - mass.center, up));
    // A submerged hull has no waterplane, but still loses its buoyancy as it rises by its draft.
    const float surplus = (buoyancy - mass.mass * downwards(surroundings.gravity)) / std::max(wet.draft, 1e-9f);
    const std::array<std::pair<Jacobian, float>, 4> springs{
        {{equations.along(up, equations.from_world(plane.center)), specific_weight * plane.area},
         {equations.along(up, center), std::max(0.0f, surplus - specific_weight * plane.area)},
         {{{}, equations.from_world({-skew, 0, 1})}, specific_weight * plane.xx + pendulum / (1 + skew * skew)},
         {{{}, equations.from_world({1, 0, 0})},
          specific_weight * std::max(0.0f, plane.zz - skew * plane.xz) + pendulum}}};

    float swing = 0;
    for (const auto& [jacobian, stiffness] : springs) {
        swing += stiffness * equations.inverse_effective_mass(jacobian) * square(equations.dt());
    }
    if (swing > max_explicit_stiffness) {
        for (const auto& [jacobian, stiffness] : springs) {
            equations.add_implicit_spring(jacobian, stiffness * std::min(swing - max_explicit_stiffness, 1.0f));
        }
    }
}

/// Moves the water aboard, and weighs the vessel.
MassProperties step_water(const Design& design, State& state, Vec3 acceleration, const Surroundings& surroundings,
                          const Equations& equations) {
    pump_tanks(design, state, equations.dt());
    if (state.floods.empty()) {
        return loaded(design, state, {}, surroundings.water_density);
    }
    const float gravity = downwards(surroundings.gravity);
    const float sway = gravity > 0 ? equations.from_world(acceleration).x / gravity : 0;
    slosh(design, state, equations.up().x + sway, gravity, equations.dt());

    thread_local std::vector<Pool> pools;
    find_pools(design, state, equations.up(), true, surroundings.simd, pools);
    const MassProperties mass = loaded(design, state, pools, surroundings.water_density);
    flood(design, state, pools, equations.pose(), surroundings, equations.dt());
    return mass;
}

void step_parts(const Vessel& desc, State& state, const Surroundings& surroundings, Equations& equations) {
    for (std::size_t i = 0; i < state.envelopes.size(); ++i) {
        step_envelope(desc.envelopes[i], state.envelopes[i], surroundings, equations);
    }
    for (std::size_t i = 0; i < state.thrusters.size(); ++i) {
        step_thruster(desc.thrusters[i], state.thrusters[i], !state.is_crushed(), surroundings, equations);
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

} // namespace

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

    const MassProperties mass =
        step_water(design, state, (state.last_step.change + outside.linear) / dt, surroundings, equations);
    equations.add_mass(mass);
    equations.add_force(equations.from_world(surroundings.gravity) * mass.mass, mass.center);

    const Immersion wet = immerse(*design.hull, to_affine(motion.pose), surroundings.sea, surroundings.simd);
    if (wet.volume > 0) {
        add_resistance(design, wet, surroundings, equations);
        add_buoyancy(wet, mass, surroundings, equations);
    }
    step_parts(design.desc, state, surroundings, equations);

    const Twist solved = equations.solve();
    const Twist change{solved.linear - outside.linear, solved.angular - outside.angular};
    state.last_step = {{motion.linear_velocity + change.linear, motion.angular_velocity + change.angular},
                       body.center,
                       change.linear,
                       1};
    state.conditions =
        conditions_now(design, state.conditions, wet.volume / design.hull->volume(), surroundings.sea, equations);
    return {change, mass, state.conditions & ~held, state.flooded & ~was_flooded};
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
    angular = turned * (inverse(spread) * (inverse(turned) * momentum));

    linear += cross(angular, turned * (result.mass.center - craft.body.center));
    craft.body = result.mass;
    return result;
}

} // namespace crumple::vessel
