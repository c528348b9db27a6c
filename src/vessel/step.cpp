#include "vessel/step.hpp"

#include "vessel/envelope.hpp"
#include "vessel/flooding.hpp"
#include "vessel/propulsion.hpp"

#include <bit>

namespace crumple::vessel {
namespace {

/// What contacts, wheels and impulses have done to the velocity since the last step.
Twist outside_change(const Wake& wake, const MassProperties& body, const physics::Motion& motion) {
    if (wake.is_known == 0) {
        return {};
    }
    const Vec3 shift = motion.pose.rotation * (body.center - wake.center);
    return {motion.linear_velocity - wake.velocity.linear - cross(motion.angular_velocity, shift),
            motion.angular_velocity - wake.velocity.angular};
}

/// The length of a rectangle that is spread fore and aft as the waterplane is.
float sailing_length(const Waterplane& plane, Quat rotation) {
    const Vec3 bow = rotation * Vec3{0, 0, 1};
    const float spread = bow.x * bow.x * plane.xx + 2 * bow.x * bow.z * plane.xz + bow.z * bow.z * plane.zz;
    return std::sqrt(12 * std::max(spread / plane.area, 1e-9f));
}

/// The share of `wave_drag` that is felt. It rises steeply, and is a half at a Froude number of 0.5.
float wave_making(float speed, float length, float gravity) {
    const float past_hump = square(square(std::min(4 * speed * speed / (gravity * length), 100.0f)));
    return past_hump / (1 + past_hump);
}

void resist(const Design& design, const Immersion& wet, const Surroundings& around, Equations& equations) {
    const Vessel& desc = design.desc;
    const float displaced = around.water_density * wet.volume;
    equations.add_mass(desc.added_mass * displaced, scaled(desc.added_inertia, design.gyration) * displaced);

    const float share = wet.volume / design.hull->volume();
    const Vec3 velocity = equations.velocity().linear;
    Vec3 damping = (desc.hull_damping + scaled(desc.hull_drag, abs(velocity))) * share;
    const float gravity = downwards(around.gravity);
    if (desc.wave_drag > 0 && wet.waterplane.area > 0 && velocity.z != 0 && gravity > 0) {
        const float felt = wave_making(velocity.z, sailing_length(wet.waterplane, equations.pose().rotation), gravity);
        damping.z += felt * desc.wave_drag * displaced * gravity / std::abs(velocity.z);
    }
    equations.damp(damping, desc.angular_damping * share);
}

/// Buoyancy is a spring. A step follows an ordinary hull's without losing energy. A cork's is too stiff for that, and
/// is solved ahead instead, to the degree that it would swing within a step.
void buoy(const Immersion& wet, const MassProperties& mass, const Surroundings& around, Equations& equations) {
    constexpr float stiffest_followed = 0.1f; // (ω dt)²
    const float specific_weight = around.water_density * downwards(around.gravity);
    const float buoyancy = specific_weight * wet.volume;
    const Vec3 up = equations.up();
    const Vec3 center = equations.from_world(wet.center);
    equations.push(up * buoyancy, center);

    const Waterplane& plane = wet.waterplane;
    const float skew = plane.xx > 0 ? plane.xz / plane.xx : 0;
    const float pendulum = buoyancy * std::abs(dot(center - mass.center, up));
    // What is under water has no waterplane, and still loses its lift within its draft.
    const float surplus = (buoyancy - mass.mass * downwards(around.gravity)) / std::max(wet.draft, 1e-9f);
    const std::array<std::pair<Freedom, float>, 4> springs{
        {{equations.along(up, equations.from_world(plane.center)), specific_weight * plane.area},
         {equations.along(up, center), std::max(0.0f, surplus - specific_weight * plane.area)},
         {{{}, equations.from_world({-skew, 0, 1})}, specific_weight * plane.xx + pendulum / (1 + skew * skew)},
         {{{}, equations.from_world({1, 0, 0})},
          specific_weight * std::max(0.0f, plane.zz - skew * plane.xz) + pendulum}}};

    float swing = 0;
    for (const auto& [freedom, stiffness] : springs) {
        swing += stiffness * equations.mobility(freedom) * square(equations.dt());
    }
    if (swing > stiffest_followed) {
        for (const auto& [freedom, stiffness] : springs) {
            equations.anticipate_spring(freedom, stiffness * std::min(swing - stiffest_followed, 1.0f));
        }
    }
}

/// Moves the water aboard, and weighs the vessel.
MassProperties take_on_water(const Design& design, State& state, Vec3 acceleration, const Surroundings& around,
                             const Equations& equations) {
    pump_tanks(design, state, equations.dt());
    if (state.floods.empty()) {
        return loaded(design, state, {}, around.water_density);
    }
    const float gravity = downwards(around.gravity);
    const float sway = gravity > 0 ? equations.from_world(acceleration).x / gravity : 0;
    slosh(design, state, equations.up().x + sway, gravity, equations.dt());

    thread_local std::vector<Pool> pools;
    find_pools(design, state, equations.up(), true, around.simd, pools);
    const MassProperties mass = loaded(design, state, pools, around.water_density);
    flood(design, state, pools, equations.pose(), around, equations.dt());
    return mass;
}

void work_parts(const Vessel& desc, State& state, const Surroundings& around, Equations& equations) {
    for (std::size_t i = 0; i < state.envelopes.size(); ++i) {
        fly(desc.envelopes[i], state.envelopes[i], around, equations);
    }
    for (std::size_t i = 0; i < state.thrusters.size(); ++i) {
        drive(desc.thrusters[i], state.thrusters[i], !state.is_crushed(), around, equations);
    }
    for (std::size_t i = 0; i < state.foils.size(); ++i) {
        deflect(desc.surfaces[i], state.foils[i], around, equations);
    }
    equations.push(equations.from_world(std::exchange(state.force, {})), {});
    equations.add_impulse({{}, equations.from_world(std::exchange(state.torque, {})) * equations.dt()});
}

/// Each condition ends some way from where it begins, so that a wave does not report it again and again.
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

Surroundings felt_by(const Design& design, Surroundings around) {
    around.gravity = design.desc.gravity ? Vec3{0, -*design.desc.gravity, 0} : around.gravity;
    return around;
}

Outcome advance(const Design& design, State& state, const MassProperties& body, const physics::Motion& motion,
                Surroundings around, float dt) {
    around = felt_by(design, around);
    const std::uint64_t was_flooded = state.flooded;
    // To start afloat or submerged is no news.
    const std::uint32_t held = state.conditions != 0 ? state.conditions : condition::afloat | condition::submerged;

    Equations equations(motion, body.center, dt);
    const Twist outside = outside_change(state.wake, body, motion);
    equations.add_impulse(
        {equations.from_world(outside.linear) * body.mass, body.inertia * equations.from_world(outside.angular)});

    const MassProperties mass =
        take_on_water(design, state, (state.wake.change + outside.linear) / dt, around, equations);
    equations.add_mass(mass);
    equations.push(equations.from_world(around.gravity) * mass.mass, mass.center);

    const Immersion wet = immerse(*design.hull, to_affine(motion.pose), around.sea, around.simd);
    if (wet.volume > 0) {
        resist(design, wet, around, equations);
        buoy(wet, mass, around, equations);
    }
    work_parts(design.desc, state, around, equations);

    const Twist solved = equations.solve();
    const Twist change{solved.linear - outside.linear, solved.angular - outside.angular};
    state.wake = {{motion.linear_velocity + change.linear, motion.angular_velocity + change.angular},
                  body.center,
                  change.linear,
                  1};
    state.conditions =
        conditions_now(design, state.conditions, wet.volume / design.hull->volume(), around.sea, equations);
    return {change, mass, state.conditions & ~held, state.flooded & ~was_flooded};
}

void report(const Outcome& outcome, Event about, std::vector<Event>& events) {
    for (const auto& [flag, kind] : {std::pair{condition::afloat, EventKind::vessel_surfaced},
                                     {condition::submerged, EventKind::vessel_submerged},
                                     {condition::capsized, EventKind::vessel_capsized},
                                     {condition::crushed, EventKind::vessel_crushed}}) {
        if ((outcome.new_conditions & flag) != 0) {
            events.emplace_back(about).kind = kind;
        }
    }
    about.kind = EventKind::vessel_flooded;
    for (std::uint64_t left = outcome.newly_flooded; left != 0; left &= left - 1) {
        events.emplace_back(about).compartment = static_cast<std::uint32_t>(std::countr_zero(left));
    }
}

Outcome advance(const Design& design, Voyage& voyage, const Surroundings& around, float dt) {
    auto& [pose, linear, angular] = voyage.motion;
    const Outcome outcome = advance(design, voyage.state, voyage.body, voyage.motion, around, dt);
    linear += outcome.change.linear;
    angular += outcome.change.angular;

    // It turns with its angular momentum kept.
    const Mat3 spread = voyage.body.inertia * (1 / voyage.body.mass);
    const Vec3 momentum = pose.rotation * (spread * (inverse(pose.rotation) * angular));
    const Quat turned = normalized(rotation_about(normalized(angular), length(angular) * dt) * pose.rotation);
    pose.position += linear * dt + (pose.rotation * voyage.body.center - turned * voyage.body.center);
    pose.rotation = turned;
    angular = turned * (inverse(spread) * (inverse(turned) * momentum));

    linear += cross(angular, turned * (outcome.mass.center - voyage.body.center));
    voyage.body = outcome.mass;
    return outcome;
}

} // namespace crumple::vessel
