// Impact damage, on vehicles and on any other dynamic body. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/deform.hpp>
#include <crumple/entity.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// How a pane breaks.
enum class PaneKind {
    window,     ///< Toughened glass, which bursts and is gone.
    windscreen, ///< Laminated glass, which cracks and sags.
    lamp,       ///< It shatters and goes out.
    none,       ///< It does not break.
};

/// Overrules what is taken for glass and lamps.
struct PaneRule {
    std::string name;                 ///< A material, or a node with its descendants.
    PaneKind kind = PaneKind::window; ///< What those triangles are.
};

/// How hits damage a body. A hit is a change of speed, and its damage is proportional to the excess over
/// `speed_threshold`.
struct DamageDesc {
    DeformDesc deform;             ///< How dents look.
    float speed_threshold = 2;     ///< Smallest change of speed that does damage, in m/s.
    float depth_per_speed = 0.06f; ///< Dent depth in m for each m/s of excess.
    /// Radius of a dent at 10 m/s of excess, in m. If unset, it is fitted to the body.
    std::optional<float> impact_radius;
    float damage_per_speed = 0.04f; ///< Body health lost for each m/s of excess.

    /// Centre of the box in which hits damage the engine, in m. If unset, the front of the chassis.
    std::optional<Vec3> engine_zone_center;
    std::optional<Vec3> engine_zone_half; ///< Half the size of that box, in m. If unset, it is fitted.
    float engine_min_power = 0.28f;       ///< Fraction of its power that a wrecked engine keeps.
    float wheel_reach = 1;                ///< How near to its anchor a hit damages a wheel, in m.
    float wheel_grip_loss = 0.35f;        ///< Fraction of its grip that a wrecked tyre loses.
    float suspension_loss = 0.4f;         ///< Fraction of spring and damper that a wrecked suspension loses.
    float steer_pull = 0.004f;            ///< Steering angle towards a wrecked front suspension, in rad.
    float wheel_break_speed = 15;         ///< Excess speed of one direct hit that tears a wheel off, in m/s.
    float brake_loss = 0.4f;              ///< Fraction of its brake that a wrecked wheel loses.
    float drag_gain = 0.5f;               ///< Fraction of drag that a wrecked body adds.

    float debris_lifetime = 14; ///< How long a torn-off part stays, in s.
    float debris_fade = 1;      ///< How long it then takes to shrink away, in s.
    float loose_tilt = 0.12f;   ///< How far a part droops just before it tears off, in rad.

    std::vector<PaneRule> panes; ///< Overrules what is taken for glass and lamps. A later rule wins.
};

/// A hit for `World::hit`. It damages the body without pushing it, and neither waits for a lattice's cooldown nor
/// starts one.
struct Hit {
    float speed = 0;           ///< The change of speed that it counts as, in m/s.
    std::optional<Vec3> point; ///< Position in the world, in m. If unset, where `direction` meets the body.
    /// Direction of the push, in the world. If unset, from `point` inwards, or else from the front.
    std::optional<Vec3> direction;
};

/// The condition of one wheel.
struct WheelHealth {
    float tire = 1;       ///< Tyre health, from 1 down to 0.
    float suspension = 1; ///< Suspension health, from 1 down to 0.
    bool attached = true; ///< False once it has torn off.
    bool flat = false;    ///< Whether a hit on the wheel itself has burst its tyre.
    float bend = 0;       ///< How far such hits have bent it, from 0 to 1.
};

/// One window or lamp of a body or of its parts.
struct Pane {
    std::string name;                 ///< Its node's or its material's, with its side if that has several.
    PaneKind kind = PaneKind::window; ///< How it breaks.
    Entity entity;                    ///< The body or the part that holds it.
    Bounds bounds;                    ///< Box around it, in the body's frame at rest, in m.
    bool broken = false;              ///< Whether it has burst, cracked or shattered.
};

/// A pane that has broken.
struct BrokenPane {
    std::uint32_t pane = 0; ///< Its index in `World::panes`.
    Vec3 origin;            ///< Where it was strained most, in the body's frame at rest, in m.
    bool operator==(const BrokenPane&) const = default;
};

/// The damage that a body has taken.
struct DamageState {
    float body = 1;                       ///< Body health, from 1 down to 0.
    float engine = 1;                     ///< Engine health, from 1 down to 0.
    float power = 1;                      ///< Fraction of its power that the engine has left.
    float deepest_dent = 0;               ///< Depth of the deepest recorded dent, in m.
    std::uint32_t parts_detached = 0;     ///< Number of parts that have torn off.
    std::vector<WheelHealth> wheels;      ///< In the order of the telemetry's wheels.
    std::vector<Impact> impacts;          ///< The record from which dents are made.
    std::vector<Scrape> scrapes;          ///< Where its paint is worn.
    std::vector<BrokenPane> broken_panes; ///< Its broken glass and lamps.
};

} // namespace crumple
