// Impact damage, on vehicles and on any other dynamic body. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/deform.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace crumple {

/// A hit is a change of speed. What follows from it is in proportion to the excess over `speed_threshold`.
struct DamageDesc {
    DeformDesc deform;
    float speed_threshold = 2;
    float depth_per_speed = 0.06f;
    std::optional<float> impact_radius; ///< This and the engine zone are fitted to the body when unset.
    float damage_per_speed = 0.04f;

    std::optional<Vec3> engine_zone_center;
    std::optional<Vec3> engine_zone_half;
    float engine_min_power = 0.28f;
    float wheel_reach = 1;
    float wheel_grip_loss = 0.35f;
    float suspension_loss = 0.4f;
    float steer_pull = 0.004f;
    float wheel_break_speed = 15;
    float brake_loss = 0.4f;
    float drag_gain = 0.5f;

    float debris_lifetime = 14;
    float debris_fade = 1;
    float loose_tilt = 0.12f;
};

/// A hit given by hand. It damages the body and does not push it. It neither waits for a lattice's cooldown nor starts
/// one.
struct Hit {
    float speed = 0;
    std::optional<Vec3> point;     ///< In the world. Unset, it is where `direction` meets the body.
    std::optional<Vec3> direction; ///< Of the push, in the world. Unset, it is from `point` inwards, or from the front.
};

struct WheelHealth {
    float tire = 1;
    float suspension = 1;
    bool attached = true;
};

/// Health runs from 1 down to 0.
struct DamageState {
    float body = 1;
    float engine = 1;
    float power = 1;
    float deepest_dent = 0;
    std::uint32_t parts_detached = 0;
    std::vector<WheelHealth> wheels;
    std::vector<Impact> impacts;
};

} // namespace crumple
