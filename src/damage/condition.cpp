#include "damage/condition.hpp"

#include "damage/impact_record.hpp"

namespace crumple::damage {
namespace {

// How fast each system loses health when it is hit squarely, as multiples of the body's loss.
constexpr float engine_frailty = 1.5f;
constexpr float suspension_frailty = 2;
constexpr float tire_frailty = 1.5f;

/// m/s of excess, at which a dent has the described radius.
constexpr float reference_speed = 10;

void wear_down(float& health, float loss) { health = std::max(0.0f, health - loss); }

/// Contacts are on the colliders, which include parts that stand proud of the body. The dent belongs on the body.
Impact dent_of(const Target& target, const Strike& strike, float excess, std::uint64_t frame) {
    const auto on_hull = [&](Vec3 point) { return clamp(point, target.hull.min, target.hull.max); };
    const Bounds patch{on_hull(strike.patch.min), on_hull(strike.patch.max)};
    const float size = mix(0.55f, 1, std::min(excess / reference_speed, 1.6f));
    return {center(patch),
            strike.direction,
            target.desc.depth_per_speed * excess,
            *target.desc.impact_radius * size,
            half_extents(patch),
            frame};
}

} // namespace

DamageState undamaged(const Target& target) {
    return {.wheels = std::vector<WheelHealth>(target.wheel_anchors.size())};
}

void take(const Target& target, const Strike& strike, std::uint64_t frame, DamageState& state) {
    const DamageDesc& desc = target.desc;
    const float excess = strike.speed - desc.speed_threshold;
    const float loss = desc.damage_per_speed * excess;
    const Impact dent = dent_of(target, strike, excess, frame);
    record_impact(state.impacts, dent);
    state.deepest_dent = std::max(state.deepest_dent, dent.depth);
    wear_down(state.body, loss);
    if (target.wheel_anchors.empty()) {
        return;
    }

    if (overlap(swept(box_around(dent.point, dent.spread), dent.direction * dent.depth),
                box_around(*desc.engine_zone_center, *desc.engine_zone_half))) {
        wear_down(state.engine, engine_frailty * loss);
        state.power = remaining(state.engine, 1 - desc.engine_min_power);
    }
    // A wheel is torn off by the metal that is driven into it, which gets half way through the crush on average.
    const Vec3 crush = dent.direction * (std::min(dent.depth, desc.deform.max_deform) / 2);
    for (std::size_t i = 0; i < state.wheels.size(); ++i) {
        const Vec3 anchor = target.wheel_anchors[i];
        const float share = strike.share_at({anchor, anchor}, desc.wheel_reach);
        WheelHealth& wheel = state.wheels[i];
        wear_down(wheel.suspension, suspension_frailty * loss * share);
        wear_down(wheel.tire, tire_frailty * loss * share);
        const float tearing = strike.share_at(swept({anchor, anchor}, -crush), desc.wheel_reach);
        wheel.attached &= excess * tearing <= desc.wheel_break_speed;
    }
}

float steering_pull(const Target& target, const DamageState& state) {
    const std::span<const Vec3> anchors = target.wheel_anchors;
    const bool paired = anchors.size() >= 2 && anchors[0].z == anchors[1].z;
    return paired ? target.desc.steer_pull * (state.wheels[0].suspension - state.wheels[1].suspension) : 0;
}

} // namespace crumple::damage
