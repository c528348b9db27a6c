// What happened in a step.
#pragma once

#include <crumple/body.hpp>
#include <crumple/entity.hpp>
#include <crumple/math.hpp>

#include <cstdint>

namespace crumple {

/// What an Event reports. Each kind lists the fields that it sets.
enum class EventKind {
    vehicle_impact, ///< `speed`, `depth`, `force`, `point`, `body_health`; `other` is what was hit.
    body_impact,    ///< The same, for a body that is no vehicle.
    vehicle_repaired,
    body_repaired,
    part_detached,     ///< `entity` is the part and `other` its body; `force`.
    part_unlatched,    ///< The same, for a part that now swings on its hinge.
    wheel_detached,    ///< `entity` is a new one for the loose wheel, and `other` its vehicle.
    part_expired,      ///< `entity` is the part and `other` its body.
    body_deformed,     ///< A lattice has yielded: `speed`, `depth`, `force`, `point`; `other` is what was hit.
    joint_broken,      ///< `entity` has lost its `joint`, and `other` was the far end.
    path_finished,     ///< `entity` has a PathDriver, which has stopped at the end of its path.
    structure_woke,    ///< `entity` has a SoftBody, which is about to be hit.
    structure_settled, ///< It is rigid again; `depth` is its crush.
    vessel_breach,     ///< `compartment`, `point`; `other` is what made the hole.
    vessel_flooded,    ///< `compartment` is full, or level with the sea.
    vessel_crushed,
    vessel_surfaced,
    vessel_submerged,
    vessel_capsized,
    bumped,          ///< Two ContactImpulses overlap in this step: `depth`, `point`, and `speed` at which they closed.
    first_touched,   ///< The same, only when they did not overlap in the step before.
    became_vehicle,  ///< `entity` was a stand-in, which `other` was about to hit.
    body_left_world, ///< It has stopped at `point`, outside the world's bounds, until it is put back.
    body_unstable,   ///< Its motion was no longer finite. It is at rest at `point`, and its engine or tanks are as new.
    body_torn,       ///< `entity` is a new one for the piece that has torn off `other`, at `point`.
    glass_broken,    ///< The `pane` of `entity` has burst or cracked at `point`; `part` holds it, if any does.
    lamp_broken,     ///< The same, for a lamp.
    body_scraped,    ///< Sliding along `other` has worn its paint at `point`. It sets what an impact does of sliding.
    sensor_entered,  ///< `other` has begun to overlap the sensor `entity`.
    sensor_left,     ///< It no longer does, or has been removed.
};

/// Something that happened in a step.
struct Event {
    EventKind kind = EventKind::body_impact; ///< What happened. It says which other fields are set.
    std::uint64_t frame = 0;                 ///< The frame in which it happened.
    Entity entity;                           ///< What it happened to.
    Entity other;                            ///< The other entity involved, if any.
    Vec3 point;                              ///< Position in the world, in m.
    float speed = 0;                         ///< The change of speed, less the threshold, in m/s.
    float depth = 0;                         ///< Depth of the dent, crush or overlap, in m.
    float force = 0;                         ///< In N: the impulse over 1/60 s, whatever the tick rate.
    float body_health = 0;                   ///< Body health after the hit, from 1 down to 0.
    std::uint32_t compartment = 0;           ///< Index in the Vessel's compartments.
    bool repeated = false;   ///< Whether it was reported before a rollback, within three frames of this one.
    std::int32_t joint = -1; ///< Index in the entity's list of joints, or -1 for its Joint.
    std::uint32_t pane = 0;  ///< Index in the entity's `World::panes`.
    Entity part;             ///< The attached part that took an impact or a scrape, if any.
    float sliding_speed = 0; ///< How fast the two surfaces slid in an impact or a scrape, in m/s.
    float power = 0;         ///< Of their friction, in W.
    Surface surface = Surface::asphalt, other_surface = Surface::asphalt; ///< Of `entity` and of `other` there.
};

/// Two bodies that touch.
struct Contact {
    Entity a, b;           ///< The two entities.
    Vec3 point;            ///< Centre of pressure in the world, in m.
    Vec3 normal;           ///< Unit normal, from `a` towards `b`.
    float impulse = 0;     ///< Solved impulse along the normal, in N s. Zero for a sensor.
    Vec3 friction_impulse; ///< Friction impulse on `b`, in N s.
    bool began = false;    ///< Whether they were apart in the step before.
    Vec3 sliding_velocity; ///< Of `b` over `a` at the point, across the normal, in m/s.
    float power = 0;       ///< Of the friction, in W.
    Surface surface_a = Surface::asphalt, surface_b = Surface::asphalt; ///< Of the two colliders.
    Entity part_a, part_b; ///< The attached parts of `a` and `b` that touch, if any.
};

} // namespace crumple
