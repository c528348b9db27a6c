#include "models/vessel/hull_forces.hpp"

#include "models/vessel/flow.hpp"
#include "models/vessel/planing.hpp"

namespace crumple::vessel {
namespace {

bool is_a_basket(const Vessel& desc) { return !desc.envelopes.empty(); }

/// The fraction of `wave_drag` that applies. It rises steeply, and is a half at a Froude number of 0.5.
float wave_making(float speed, float length, float gravity) {
    const float past_hump = square(square(std::min(4 * speed * speed / (gravity * length), 100.0f)));
    return past_hump / (1 + past_hump);
}

/// N s/m. The added resistance in waves grows with the square of their height: as ρ g a² B² / L in short ones, and as
/// the weight times their steepness squared in long ones. It does not depend on speed, so it also holds a drifting hull
/// to the water's own drift.
float resistance_in_waves(const Design& design, const Immersion& wet, const Flow& flow, float specific_weight,
                          Vec3 velocity) {
    constexpr float least_speed = 0.02f; // m/s
    const Vec3 size = design.hull->bounds.max - design.hull->bounds.min;
    const float breadth = square(std::min(size.x, size.z)) / std::max(size.x, size.z);
    return specific_weight * std::min(flow.amplitude_squared * breadth, flow.steepness_squared * wet.volume) /
           length({velocity.x, least_speed, velocity.z});
}

/// The pressure that accelerates the water also acts on the hull in its place, and on the hull's added mass.
void add_inertia_of_water(const Design& design, const Immersion& wet, const Flow& flow, float density,
                          Equations& equations) {
    const float displaced = density * wet.volume;
    const Twist added = added_mass(design, displaced);
    const Twist acceleration = equations.twist_from_world(flow.acceleration);
    const Vec3 center = equations.from_world(wet.center);
    const Vec3 at_center = acceleration.linear + cross(acceleration.angular, equations.center() - center);
    equations.add_mass(added.linear, added.angular);
    equations.add_force(acceleration.linear * displaced, center);
    equations.add_impulse(Twist{scaled(added.linear, at_center),
                                scaled(added.angular + design.gyration * displaced, acceleration.angular)} *
                          equations.dt());
}

/// A hull that planes has left its own waves behind, and pays for its lift instead.
void add_resistance(const Design& design, const Immersion& wet, const Flow& flow, float planing,
                    const Surroundings& surroundings, Equations& equations) {
    const Vessel& desc = design.desc;
    const float share = wet.volume / design.hull->volume();
    const float gravity = downwards(surroundings.gravity);
    const float specific_weight = surroundings.water_density * gravity;
    const Vec3 center = equations.from_world(wet.center);
    const Vec3 velocity = is_a_basket(desc) ? equations.through_water(center) : equations.through_water().linear;
    Vec3 damping = (desc.hull_damping + scaled(desc.hull_drag, abs(velocity))) * share;
    damping += Vec3{1, 0, 1} * resistance_in_waves(design, wet, flow, specific_weight, velocity);
    if (desc.wave_drag > 0 && wet.waterplane.area > 0 && std::abs(velocity.z) > 0.01f && gravity > 0) {
        const float wave_fraction =
            wave_making(velocity.z, sailing_length(wet.waterplane, equations.pose().rotation), gravity);
        damping.z +=
            (1 - planing) * wave_fraction * desc.wave_drag * specific_weight * wet.volume / std::abs(velocity.z);
    }
    // A balloon's centre of mass hangs far above the water, which has no hold on it there.
    if (is_a_basket(desc)) {
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
            equations.damp(axis, center, dot(axis, damping));
        }
        damping = {};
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

} // namespace

Twist added_mass(const Design& design, float displaced) {
    return Twist{design.desc.added_mass, scaled(design.desc.added_inertia, design.gyration)} * displaced;
}

void add_water_forces(const Design& design, const Immersion& wet, const MassProperties& mass,
                      const Surroundings& surroundings, Equations& equations) {
    const Pose& pose = equations.pose();
    const Flow flow =
        flow_at(probe_of(pose.position + wet.center, to_matrix(pose.rotation), design.gyration), surroundings);
    equations.set_water(equations.twist_from_world(flow.mid_step(equations.dt())), equations.from_world(wet.center));
    add_inertia_of_water(design, wet, flow, surroundings.water_density, equations);
    add_buoyancy(wet, mass, surroundings, equations);
    const float planing = design.desc.planing ? add_planing(*design.hull, wet, mass, surroundings, equations) : 0;
    add_resistance(design, wet, flow, planing, surroundings, equations);
}

void add_windage(const Design& design, const Immersion& wet, const Surroundings& surroundings, Equations& equations) {
    constexpr float light_air = 1; // m/s. Below it windage fades, since `hull_drag` stands for still air too.
    const Hull& hull = *design.hull;
    const float dry = 1 - wet.volume / hull.volume();
    if (surroundings.wind == Vec3{} || dry < 0.01f || (is_a_basket(design.desc) && !design.desc.windage)) {
        return;
    }
    const Vec3 at = (hull.solid.center - equations.from_world(wet.center) * (1 - dry)) / dry;
    const Vec3 airspeed = equations.velocity_at(at) - equations.from_world(surroundings.wind);
    const float density =
        surroundings.air_at(equations.pose() * at).density * std::min(length(surroundings.wind) / light_air, 1.0f);
    const Vec3 slopes = design.desc.windage.value_or(hull.drag_areas) * (0.5f * density * dry * length(airspeed));
    equations.add_force(-scaled(slopes, airspeed), at);
    equations.add_mass(slopes * equations.dt(), design.gyration * (length(slopes) * equations.dt()));
}

} // namespace crumple::vessel
