// The plain data that goes into a Scene and comes out of it.
#pragma once

#include "core/state_fields.hpp"
#include "dynamics/contact.hpp"
#include "dynamics/joint.hpp"
#include "physics/solid.hpp"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace crumple::physics {

/// The caller chooses ids, and keeps those of bodies dense. Bodies and joints count separately.
using BodyId = std::uint32_t;
using JointId = std::uint32_t;
inline constexpr BodyId no_body = 0xffffffff;
inline constexpr BodyId max_bodies = 1U << 22; ///< Ids are below this.

struct Material {
    float friction = 1;
    float restitution = 0;
    Surface surface = Surface::asphalt;
};

/// These are set in the tag of a contact's side: for one of `BodyDef::wheels`, and for the skin of an awake structure,
/// whose points are given as they were at rest.
inline constexpr std::uint32_t wheel_tag = 1U << 31, skin_tag = 1U << 30;

struct Collider {
    SolidPtr solid;
    Pose pose; ///< In the body's frame.
    Material material;
    std::uint32_t tag = 0; ///< User data, returned in contacts and hits.
};

struct BodyDef {
    BodyKind kind = BodyKind::dynamic;
    std::vector<Collider> colliders; ///< At least one.
    MassProperties mass;             ///< A dynamic body's, used exactly as given.
    bool sensor = false;
    std::uint32_t layer = 0;
    std::uint32_t collides_with = 0xffffffff;
    BodyId ignored = no_body; ///< One body that this one passes through.
    bool is_sprung = false;   ///< It stands on springs, which would throw it back if it were pushed down.
    bool ghost = false;       ///< The caller handles its contacts. Queries, sensors and joints still see it.
    /// Colliders that pass through whatever pushes them upwards, along the body's Y, since a tyre rolls over that.
    std::vector<Collider> wheels;
};

struct Motion {
    Pose pose;            ///< Of the body's origin.
    Vec3 linear_velocity; ///< Of its centre of mass.
    Vec3 angular_velocity;
};

using dynamics::JointDef;
using dynamics::JointProgress;

/// Where two colliders touched in the last step.
struct SolvedContact {
    BodyId a = no_body, b = no_body; ///< `a` < `b`.
    std::uint32_t tag_a = 0, tag_b = 0;
    Vec3 point;               ///< The centre of pressure, in the world as it was when they touched.
    Vec3 normal;              ///< From `a` towards `b`.
    float impulse = 0;        ///< N s along the normal, as solved. Zero for a sensor.
    Vec3 friction_impulse;    ///< N s, on `b`.
    Bounds patch_a, patch_b;  ///< Around the touching points, in each body's frame.
    Vec3 point_a, point_b;    ///< `point` in each body's frame.
    float approach_speed = 0; ///< m/s along the normal before the step.
    float closing_speed = 0;  ///< m/s along the normal after it: positive while they are still approaching.
    bool began = false;       ///< The two bodies did not touch in the step before.

    Vec3 normal_a, normal_b;                   ///< `normal` in each body's frame.
    Vec3 velocity_change_a, velocity_change_b; ///< Of each centre of mass in this step, from all causes.

    Vec3 sliding_velocity;   ///< Of `b` over `a` at `point`: the mean of before and after the step.
    float friction_work = 0; ///< J
};

/// Sets the last two members from the mean velocity of `b` relative to `a`.
inline void set_sliding(SolvedContact& contact, Vec3 velocity) {
    contact.sliding_velocity = velocity - contact.normal * dot(velocity, contact.normal);
    contact.friction_work = std::max(0.0f, -dot(contact.friction_impulse, contact.sliding_velocity));
}

/// The lower id comes first.
using BodyIds = std::pair<BodyId, BodyId>;

/// Two bodies that may touch in the step under way, by the contact of theirs that matters most. Wheels do not count.
struct Touch {
    BodyId a = no_body, b = no_body; ///< `a` is dynamic.
    Vec3 normal;                     ///< From `a` towards `b`.
    Vec3 arm_a, arm_b;               ///< From each centre of mass to where it touches.
    float separation = 0;
    float closing_speed = 0; ///< m/s, or zero if they will not come near at it.
    float force = 0;         ///< N, of all their contacts at the end of the last step.
    float friction = 0;
};

/// A contact that gives way. For one step it stands in for the contacts that the scene has found between its bodies.
struct YieldingContact {
    BodyId a = no_body, b = no_body; ///< `a` is dynamic.
    dynamics::Patch patch;           ///< The step starts from its forces, and leaves its last ones there.
    dynamics::Strength strength;
    std::uint16_t count = 0; ///< Of points. With none, the bodies pass through each other.
    bool was_touching = false;
    float closing_speed = 0; ///< m/s, of its fastest point after the step.
};

/// What a body has been given by `Scene::stand_on`.
struct Tread {
    BodyId load = no_body, support = no_body;
    Vec3 impulse, point;
};

/// A hard hit that is about to happen.
struct Forecast {
    BodyId other = no_body;
    float closing_speed = 0; ///< m/s
};

struct Hit {
    BodyId body = no_body;
    std::uint32_t tag = 0;
    float distance = 0;
    Vec3 point;
    Vec3 normal;
    Material material;
};

/// A triangle of a fixed body, in the world, counter-clockwise seen from outside.
struct Triangle {
    Vec3 a, b, c;
    BodyId body = no_body;
    Material material;
};

/// What a query may find: no sensor, and only bodies that one of this layer and mask would collide with.
struct Filter {
    std::uint32_t layer = 0;
    std::uint32_t collides_with = 0xffffffff;
};

struct Settings {
    Vec3 gravity{0, -standard_gravity, 0};
    bool sleeping = true;
    bool fast_collisions = true; ///< Sweep fast bodies to where they first touch something.
    /// A body whose centre of mass leaves them stops, and nothing wakes it until it is moved.
    Bounds bounds{splat(-3e38f), splat(3e38f)};
};

/// A body that has been stopped.
struct Stray {
    BodyId body = no_body;
    bool is_unstable = false; ///< Its motion was not finite, or absurdly fast. Otherwise it left the bounds.
};

/// The part of a body's state that changes from step to step.
struct BodyProgress {
    Pose center; ///< Of mass.
    Vec3 linear_velocity, angular_velocity;
    Pose rest_pose; ///< Where it has stayed for `rest_time`.
    float rest_time = 0;
    bool awake = false;
    Vec3 remainder; ///< What the floats of `center` have no digits for.
    Vec3 last_shift, last_turn;

    static Type table();
};

} // namespace crumple::physics
