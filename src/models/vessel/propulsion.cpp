#include "models/vessel/propulsion.hpp"

#include "core/elementary.hpp"
#include "models/vessel/flow.hpp"

namespace crumple::vessel {
namespace {

/// The flow of water or air past a part.
struct Stream {
    float share;   ///< Of the part that is in it.
    float density; ///< Times that share.
    Vec3 velocity; ///< Of the part through it.
};

/// The part passes from one medium to the other over `height`.
Stream stream_at(Vec3 at, float height, Medium medium, const Surroundings& surroundings, const Equations& equations) {
    const Vec3 place = equations.pose() * at;
    const Flow water = flow_at({place}, surroundings);
    const float wet = std::clamp(0.5f + (water.height - place.y) / height, 0.0f, 1.0f);
    if (medium == Medium::water) {
        return {wet, wet * surroundings.water_density,
                equations.velocity_at(at) - equations.from_world(water.mid_step(equations.dt()).linear)};
    }
    return {1 - wet, (1 - wet) * surroundings.air_at(place).density,
            equations.velocity_at(at) - equations.from_world(surroundings.wind)};
}

struct Thrust {
    float force = 0;
    float slope = 0; ///< N lost for each m/s.
};

Thrust plain_thrust(const ThrusterDesc& desc, const ThrusterState& state, float share) {
    if (state.has_source != 0) {
        return {state.source * share};
    }
    const float at_rest = state.command * desc.max_thrust * share;
    if (!desc.max_speed) {
        return {at_rest};
    }
    const float left = 1 - (at_rest < 0 ? -state.speed : state.speed) / *desc.max_speed;
    return {at_rest * std::clamp(left, 0.0f, 1.0f), left > 0 && left <= 1 ? std::abs(at_rest) / *desc.max_speed : 0};
}

/// The thrust coefficient falls linearly with the advance ratio. The shaft's load is that of an ideal screw plus blade
/// drag, so shaft power always exceeds thrust power.
Thrust turn_screw(const ScrewDesc& screw, ThrusterState& state, float engine, float density, float dt) {
    const float scale = density * square(square(screw.diameter)) / square(2 * pi);
    const float lead = screw.pitch / (2 * pi); // m/rad
    const auto load = [&] {
        const float per_shaft_speed = scale * std::abs(state.shaft_speed);
        const float force = per_shaft_speed * screw.kt * (state.shaft_speed - state.speed / lead);
        state.shaft_load = force * lead + per_shaft_speed * screw.kq * screw.diameter * state.shaft_speed;
        return Thrust{force, per_shaft_speed * screw.kt / lead};
    };
    load();
    const float steepness = scale * (screw.kt * lead + screw.kq * screw.diameter);
    const float fastest = std::abs(state.shaft_speed) + std::abs(state.speed) / lead;
    const float slope = 2 * std::max(steepness * fastest, std::sqrt(steepness * std::abs(engine)));
    state.shaft_speed = std::clamp(state.shaft_speed + (engine - state.shaft_load) * dt / (screw.inertia + slope * dt),
                                   -screw.max_shaft_speed, screw.max_shaft_speed);
    return load();
}

struct Coefficients {
    float lift, drag;
};

/// Past the stall, a foil turns into a flat plate. `attack` is within ±π/2.
Coefficients coefficients(const SurfaceDesc& foil, float attack) {
    constexpr float plate_drag = 1.3f;
    const float lift = foil.cl_alpha * std::clamp(attack, -foil.stall, foil.stall);
    const float induced = foil.k * lift * lift;
    const float stalled = std::min((std::abs(attack) - foil.stall) / std::min(foil.stall, pi / 2 - foil.stall), 1.0f);
    if (stalled <= 0) {
        return {lift, foil.cd0 + induced};
    }
    const float sine = math::sin(attack);
    return {mix(lift, plate_drag * sine * math::cos(attack), stalled),
            foil.cd0 + mix(induced, plate_drag * sine * sine, stalled)};
}

/// How a foil meets its stream, in the plane that it turns in.
struct Approach {
    Vec3 across, ahead, aside;
    float course; ///< The foil's angle of no lift.

    Approach(const SurfaceDesc& foil, Vec3 velocity)
        : across(velocity - foil.hinge * dot(velocity, foil.hinge)), ahead(normalized(across, foil.chord)),
          aside(cross(foil.hinge, ahead)),
          course(math::atan2(dot(ahead, cross(foil.hinge, foil.chord)), dot(ahead, foil.chord))) {}
};

/// The angle of attack with the most forward force, given the forward components of unit lift and unit drag.
float best_attack(const SurfaceDesc& foil, Coefficients forwards) {
    const auto forward_force = [&](float attack) {
        const Coefficients found = coefficients(foil, attack);
        return found.lift * std::abs(forwards.lift) + found.drag * forwards.drag;
    };
    // While the flow is attached, the drive is a parabola in the angle.
    const float bend = -2 * foil.k * foil.cl_alpha * forwards.drag;
    const float attached = bend * foil.stall > std::abs(forwards.lift) ? std::abs(forwards.lift) / bend : foil.stall;
    const float stalled = (pi - math::atan2(std::abs(forwards.lift), forwards.drag)) / 2;
    return std::copysign(forward_force(stalled) > forward_force(attached) ? stalled : attached, forwards.lift);
}

} // namespace

void step_thruster(const ThrusterDesc& desc, Vec3 axis, ThrusterState& state, bool powered,
                   const Surroundings& surroundings, Equations& equations) {
    constexpr float plain_height = 0.1f; // m
    const Stream flow =
        stream_at(desc.at, desc.screw ? desc.screw->diameter : plain_height, desc.medium, surroundings, equations);
    state.speed = dot(flow.velocity, axis);
    const bool is_stalled = desc.intake && surroundings.sea.depth(equations.pose() * *desc.intake) > 0;
    powered = powered && !is_stalled;
    Thrust thrust;
    if (desc.screw) {
        const float engine = state.has_source != 0 ? state.source : state.command * desc.screw->max_torque;
        thrust = turn_screw(*desc.screw, state, powered ? engine : 0, flow.density, equations.dt());
    } else if (powered) {
        thrust = plain_thrust(desc, state, flow.share);
    }
    state.thrust = thrust.force;
    equations.add_force(axis * thrust.force, desc.at);
    equations.add_implicit_damping(equations.along(axis, desc.at), thrust.slope);
}

void step_foil(const SurfaceDesc& desc, FoilState& state, const Surroundings& surroundings, Equations& equations) {
    const Stream flow = stream_at(desc.at, 0.2f * std::sqrt(desc.area), desc.medium, surroundings, equations);
    if (state.trim >= 0) {
        // A crew does not follow each roll, which would pump the boat along in a calm.
        const Approach mean(desc, flow.velocity - cross(equations.velocity().angular, desc.at - equations.center()));
        state.angle = mean.course + state.trim * best_attack(desc, {mean.aside.z, -mean.ahead.z});
    }
    const auto [across, ahead, aside, course] = Approach(desc, flow.velocity);
    const float attack = state.angle - course;
    const Coefficients found = coefficients(desc, attack - pi * std::round(attack / pi));

    const float speed = length(across);
    const float per_speed = 0.5f * flow.density * desc.area * speed;
    state.lift = found.lift * per_speed * speed;
    state.drag = found.drag * per_speed * speed;
    equations.add_force(aside * state.lift - ahead * state.drag, desc.at);
    equations.add_implicit_damping(equations.along(aside, desc.at), per_speed * (desc.cl_alpha + found.drag));
    equations.add_implicit_damping(equations.along(ahead, desc.at), per_speed * 2 * found.drag);
}

} // namespace crumple::vessel
