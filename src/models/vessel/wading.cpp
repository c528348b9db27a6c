#include "models/vessel/wading.hpp"

#include "models/vessel/flooding.hpp"
#include "models/vessel/flow.hpp"

namespace crumple::vessel {
namespace {

constexpr float material_density = 3000; // kg/m³, of steel, glass and plastics together
constexpr float air_share = 0.6f;        // Of the chassis.
constexpr float max_air = 0.002f;        // m³/kg
constexpr float leak_per_air = 0.005f;   // m²/m³, which sinks a sedan in under a minute
constexpr float draining_time = 20;      // s
constexpr float bobbing_speed = 1;       // m/s. Drag at low speed is linear, as that of waves is.

} // namespace

std::optional<Twist> wade(const Bounds& chassis, const MassProperties& body, const physics::Motion& motion,
                          float& swamped, const Surroundings& surroundings, float dt) {
    const Vec3 size = chassis.max - chassis.min;
    const float volume = size.x * size.y * size.z;
    const Pose middle{motion.pose * center(chassis), motion.pose.rotation};
    const Immersion wet = immerse(unit_box(), to_affine(middle, size), surroundings.sea, surroundings.simd);
    if (wet.volume <= 0) {
        swamped = std::max(0.0f, swamped - dt / draining_time);
        return {};
    }
    const float share = wet.volume / volume;
    const float gravity = downwards(surroundings.gravity);
    // Water inside rises no higher than it stands outside.
    const float inflow = discharge(leak_per_air, wet.draft, gravity) * dt;
    swamped = std::clamp(share, swamped - dt / draining_time, swamped + inflow);

    const float air = std::min(air_share * volume, max_air * body.mass);
    const float displaced = share * body.mass / material_density + std::max(0.0f, share - swamped) * air;
    Equations equations(motion, body.center, dt);
    equations.add_mass(body);
    const Vec3 arms = scaled(size, size) / 12;
    const Vec3 gyration = splat(arms.x + arms.y + arms.z) - arms;
    const Flow flow =
        flow_at(probe_of(middle.position + wet.center, to_matrix(middle.rotation), gyration), surroundings);
    const Vec3 at = center(chassis) + equations.from_world(wet.center);
    equations.set_water(equations.twist_from_world(flow.mid_step(dt)), at);
    equations.add_force(equations.from_world(flow.acceleration.linear + Vec3{0, gravity, 0}) *
                            (surroundings.water_density * displaced),
                        at);

    const Vec3 faces =
        Vec3{size.y * size.z, size.x * size.z, size.x * size.y} * (0.5f * surroundings.water_density * share);
    const Vec3 drag = scaled(faces, abs(equations.through_water().linear) + Vec3{0.1f, 1, 0.1f} * bobbing_speed);
    equations.damp(drag, Vec3{faces.y * arms.z, faces.x * arms.z, faces.y * arms.x} * bobbing_speed);
    return equations.solve();
}

void Intake::breathe(bool is_under_water, float dt) {
    constexpr float drowning_time = 0.5f; // s, so that a splash does no harm
    const float drying_time = is_stalled != 0 ? draining_time : drowning_time;
    water = std::clamp(water + dt / (is_under_water ? drowning_time : -drying_time), 0.0f, 1.0f);
    is_stalled = water == 1 || (is_stalled != 0 && water > 0) ? 1 : 0;
}

Type Intake::table() {
    using T = Intake;
    return record<T>("", row<&T::water>("water"), row<&T::is_stalled>("is_stalled"));
}

} // namespace crumple::vessel
