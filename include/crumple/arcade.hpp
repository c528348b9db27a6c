// Arcade cars, and the contacts between them. docs/components.md gives each field's unit and range, and docs/arcade.md
// the models.
#pragma once

#include <crumple/math.hpp>

#include <optional>

namespace crumple {

enum class Primitive { box, sphere, cylinder };

/// A plain shape around the entity's origin. It gives the footprint, and the picture where there is no MeshRenderer.
struct MeshPrimitive {
    Primitive primitive = Primitive::box;
    float width = 1, height = 1, depth = 1;
    std::optional<Vec3> position; ///< Of an entity that has no Transform3D.
    Color color{0.5f, 0.5f, 0.5f, 1};
};

/// A car with no rigid body and no tyres. It moves itself, over the fixed bodies under it.
struct CarDrive {
    float max_speed = 40;
    float reverse_speed = 10;
    float acceleration = 15;
    float braking = 30;
    float coasting = 1; ///< How fast it slows with no pedal down.
    float grip = 22;    ///< Its hardest cornering.
    float slip = 0.6f;  ///< How far the tail steps out in a slide. At zero it never does.
    float turn_radius = 5;
    std::optional<float> ride_height; ///< Of the origin. Unset, its wheels or its MeshPrimitive touch the ground.
    bool keyboard_controlled = true;  ///< Whether `World::set_keyboard_input` drives it.
};

enum class FootprintShape { circle, capsule };

/// Lets the entity bump arcade cars and be bumped by them. Without CarDrive or a dynamic body, it stays where it is.
struct ContactImpulse {
    float mass = 1;              ///< Only ratios matter. Zero is immovable.
    std::optional<float> radius; ///< Unset, half the footprint's larger side, or for a capsule its smaller side.
    float separation = 0.5f;     ///< The share of an overlap that one step takes out.
    float restitution = 0.25f;
    float max_impulse = 14; ///< The greatest change of speed that one contact gives in one step.
    FootprintShape footprint = FootprintShape::circle;
    std::optional<float> height; ///< Unset, it reaches up and down without end.
    bool active = true;
};

} // namespace crumple
