// Arcade cars, and the contacts between them. docs/components.md gives each field's unit and range, and docs/arcade.md
// the models.
#pragma once

#include <crumple/math.hpp>

#include <optional>

namespace crumple {

/// The shapes of a MeshPrimitive. A cylinder stands along Y.
enum class Primitive { box, sphere, cylinder };

/// A plain shape around the entity's origin. It gives the footprint, and the picture where there is no MeshRenderer.
struct MeshPrimitive {
    Primitive primitive = Primitive::box;   ///< The shape.
    float width = 1, height = 1, depth = 1; ///< Size along X, Y and Z, in m.
    std::optional<Vec3> position;           ///< Centre in m, for an entity that has no Transform3D.
    Color color{0.5f, 0.5f, 0.5f, 1};       ///< The colour that it is drawn in.
};

/// A car with no rigid body and no tyres. It moves itself, over the ground or the deck under it.
struct CarDrive {
    float max_speed = 40;     ///< Speed at which the throttle stops adding more, in m/s.
    float reverse_speed = 10; ///< Top speed backwards, in m/s.
    float acceleration = 15;  ///< Acceleration at full throttle, in m/s².
    float braking = 30;       ///< Deceleration at full brake, in m/s².
    float coasting = 1;       ///< Deceleration with no pedal down, in m/s².
    float grip = 22;          ///< Greatest sideways acceleration, in m/s².
    float slip = 0.6f;        ///< How far the tail steps out in a slide: 0 is never, and 1 is about 60°.
    float turn_radius = 5;    ///< Radius of the tightest turn at low speed, in m.
    /// Height of the origin above the ground, in m. If unset, the wheels or the MeshPrimitive touch the ground.
    std::optional<float> ride_height;
    bool keyboard_controlled = true; ///< Whether `World::set_keyboard_input` drives it.
};

/// The outline of a ContactImpulse, seen from above. A capsule lies along the longer side.
enum class FootprintShape { circle, capsule };

/// Lets the entity bump arcade cars and be bumped by them. Without CarDrive or a dynamic body, it stays where it is.
struct ContactImpulse {
    float mass = 1; ///< Relative mass: only ratios matter. Zero is immovable.
    /// Radius in m. If unset, half the footprint's longer side, or half a capsule's shorter side.
    std::optional<float> radius;
    float separation = 0.5f;   ///< Fraction of an overlap that one step removes.
    float restitution = 0.25f; ///< Bounciness, from 0 to 1.
    float max_impulse = 14;    ///< Greatest change of speed from one contact in one step, in m/s.
    FootprintShape footprint = FootprintShape::circle; ///< The outline that collides.
    std::optional<float> height; ///< Vertical extent around the centre, in m. If unset, it is infinite.
    bool active = true;          ///< False leaves it out of all contacts.
};

} // namespace crumple
