// Rigid bodies, their shapes and the joints between them. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/entity.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace crumple {

struct BoxShape {
    Vec3 half_extents{0.5f, 0.5f, 0.5f};
};

struct SphereShape {
    float radius = 0.5f;
};

/// Along Y.
struct CylinderShape {
    float radius = 0.5f;
    float half_height = 0.5f;
};

/// Along Y. `half_height` leaves out the caps.
struct CapsuleShape {
    float radius = 0.5f;
    float half_height = 0.5f;
};

/// The convex hull of some points.
struct ConvexShape {
    std::vector<Vec3> points;
};

/// A grid of heights centred on the origin, in rows along X that follow each other along Z. Not for dynamic bodies.
struct HeightFieldShape {
    std::uint32_t columns = 0; ///< Heights in each row.
    float cell_size = 1;
    std::vector<float> heights;
};

/// Triangles, solid from the side where they run counter-clockwise. Not for dynamic bodies.
struct MeshShape {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
};

/// A model at the entity's scale: its triangles, or their hull on a dynamic body.
struct ModelShape {
    std::string path;
    std::string node; ///< Only this node and its descendants. Empty for the whole model.
};

struct PlacedShape;

struct CompoundShape {
    std::vector<PlacedShape> children;
};

using Shape = std::variant<BoxShape, SphereShape, CylinderShape, CapsuleShape, ConvexShape, CompoundShape,
                           HeightFieldShape, MeshShape, ModelShape>;

struct PlacedShape {
    Shape shape;
    Vec3 position;
    Quat rotation;
};

/// What a collider is like to drive on.
enum class Surface : std::uint8_t { asphalt, concrete, grass, dirt, sand, gravel, snow, ice, wet };

/// A further shape on a body. It adds no mass, and what it leaves unset comes from the body.
struct ExtraCollider {
    Shape shape;
    Vec3 position;
    Quat rotation;
    std::optional<float> friction;
    std::optional<float> restitution;
    std::optional<Surface> surface;
};

enum class BodyKind { fixed, kinematic, dynamic };

/// Torn-off parts are on this layer. Wheels ignore it.
inline constexpr std::uint32_t debris_layer = 31;

struct Body {
    BodyKind kind = BodyKind::dynamic;
    Shape shape;
    float density = 1000;
    std::optional<float> mass; ///< Takes the place of `density`.
    std::optional<Vec3> center_of_mass;
    std::optional<Vec3> inertia; ///< About the body's axes, through its centre of mass.
    float friction = 1;          ///< A contact uses the product of the two sides'.
    float restitution = 0;       ///< A contact uses the greater of the two sides'.
    Surface surface = Surface::asphalt;
    bool sensor = false; ///< Reports contacts and stops nothing.
    std::vector<ExtraCollider> extra_colliders;
    std::uint32_t layer = 0;
    std::uint32_t collides_with = 0xffffffff; ///< One bit for each layer. Both bodies have to agree.
};

enum class JointKind { fixed, hinge, ball };

/// Holds the entity's body to another one, or to the world, as the two stand when the joint is made.
struct Joint {
    JointKind kind = JointKind::fixed;
    Entity other;                     ///< None for the world.
    Vec3 anchor;                      ///< In this body's frame.
    std::optional<Vec3> other_anchor; ///< In the other's frame. Unset, it is wherever `anchor` is now.
    Vec3 axis{0, 1, 0};               ///< A hinge's, in this body's frame.
    std::optional<Vec2> limits;       ///< A hinge's least and greatest angle.
    float friction_torque = 0;        ///< A hinge's.
    std::optional<float> break_force;
    bool collide = false; ///< Whether the two bodies still collide.
};

struct Ray {
    Vec3 origin;
    Vec3 direction{0, -1, 0};
    float max_distance = 1000;
};

} // namespace crumple
