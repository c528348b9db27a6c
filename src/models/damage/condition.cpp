#include "models/damage/condition.hpp"

#include "models/damage/impact_record.hpp"

namespace crumple::damage {
namespace {

// How fast each system loses health when it is hit squarely, as multiples of the body's loss.
constexpr float engine_damage_factor = 1.5f;
constexpr float suspension_damage_factor = 2;
constexpr float tire_damage_factor = 1.5f;

/// m/s above the threshold, at which a dent has the radius `impact_radius`.
constexpr float reference_speed = 10;

void reduce(float& health, float loss) { health = std::max(0.0f, health - loss); }

/// Contacts may be on parts that stick out of the body. The dent is clamped to the body.
Impact dent_of(const Target& target, const LocalHit& hit, float excess, std::uint64_t frame) {
    const auto on_hull = [&](Vec3 point) { return clamp(point, target.hull.min, target.hull.max); };
    const Bounds patch{on_hull(hit.patch.min), on_hull(hit.patch.max)};
    const float size = mix(0.55f, 1, std::min(excess / reference_speed, 1.6f));
    return {center(patch),       hit.direction, target.desc.depth_per_speed * excess, *target.desc.impact_radius * size,
            half_extents(patch), frame};
}

} // namespace

DamageState undamaged(const Target& target) {
    return {.wheels = std::vector<WheelHealth>(target.wheel_anchors.size())};
}

void apply_hit(const Target& target, const LocalHit& hit, std::uint64_t frame, DamageState& state) {
    const DamageDesc& desc = target.desc;
    const float excess = hit.speed - desc.speed_threshold;
    const float loss = desc.damage_per_speed * excess;
    const Impact dent = dent_of(target, hit, excess, frame);
    record_impact(state.impacts, dent);
    state.deepest_dent = std::max(state.deepest_dent, dent.depth);
    reduce(state.body, loss);
    if (target.wheel_anchors.empty()) {
        return;
    }

    if (overlap(swept(box_around(dent.point, dent.spread), dent.direction * dent.depth),
                box_around(*desc.engine_zone_center, *desc.engine_zone_half))) {
        reduce(state.engine, engine_damage_factor * loss);
        state.power = remaining(state.engine, 1 - desc.engine_min_power);
    }
    // A wheel is torn off by the metal that is driven into it, which travels half the crush depth on average.
    const Vec3 crush = dent.direction * (std::min(dent.depth, desc.deform.max_deform) / 2);
    for (std::size_t i = 0; i < state.wheels.size(); ++i) {
        const Vec3 anchor = target.wheel_anchors[i];
        const float share = hit.share_at({anchor, anchor}, desc.wheel_reach);
        WheelHealth& wheel = state.wheels[i];
        reduce(wheel.suspension, suspension_damage_factor * loss * share);
        reduce(wheel.tire, tire_damage_factor * loss * share);
        const float tearing = hit.share_at(swept({anchor, anchor}, -crush), desc.wheel_reach);
        wheel.attached &= excess * tearing <= desc.wheel_break_speed;
    }
}

float steering_pull(const Target& target, const DamageState& state) {
    const std::span<const Vec3> anchors = target.wheel_anchors;
    const bool paired = anchors.size() >= 2 && anchors[0].z == anchors[1].z;
    return paired ? target.desc.steer_pull * (state.wheels[0].suspension - state.wheels[1].suspension) : 0;
}

} // namespace crumple::damage
