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

/// What a collider is like to drive on, and to scrape along. The custom ones are the game's, to define by a
/// SurfaceKind.
enum class Surface : std::uint8_t {
    asphalt,
    concrete,
    grass,
    dirt,
    sand,
    gravel,
    snow,
    ice,
    wet,
    metal,
    rubber,
    custom_1,
    custom_2,
    custom_3,
    custom_4,
    custom_5,
    custom_6,
    custom_7,
    custom_8,
    custom_9,
    custom_10,
    custom_11,
    custom_12,
    custom_13,
    custom_14,
    custom_15,
    custom_16
};

/// What a surface does to a tyre, in multiples of what dry asphalt does.
struct SurfaceKind {
    Surface surface = Surface::custom_1; ///< The one that it defines, or redefines.
    float grip = 1;                      ///< Multiplies the friction.
    float drag = 1;                      ///< Multiplies the rolling resistance.
};

/// A box centred on the origin.
struct BoxShape {
    Vec3 half_extents{0.5f, 0.5f, 0.5f}; ///< Half the size along each axis, in m.
};

/// A sphere centred on the origin.
struct SphereShape {
    float radius = 0.5f; ///< Radius in m.
};

/// A cylinder along Y, centred on the origin.
struct CylinderShape {
    float radius = 0.5f;      ///< Radius in m.
    float half_height = 0.5f; ///< Half the length, in m.
};

/// A capsule along Y, centred on the origin.
struct CapsuleShape {
    float radius = 0.5f;      ///< Radius in m.
    float half_height = 0.5f; ///< Half the length without the caps, in m.
};

/// The convex hull of some points.
struct ConvexShape {
    std::vector<Vec3> points; ///< Positions in m.
};

/// A grid of heights centred on the origin, in rows along X that follow each other along Z. Not for dynamic bodies.
struct HeightFieldShape {
    std::uint32_t columns = 0;     ///< Number of heights in each row.
    float cell_size = 1;           ///< Distance between neighbouring heights, in m.
    std::vector<float> heights;    ///< Heights in m, row after row.
    std::vector<Surface> surfaces; ///< One for each cell, row after row. If empty, the collider's.
};

/// Triangles, solid from the side where they run counter-clockwise. Not for dynamic bodies.
struct MeshShape {
    std::vector<Vec3> vertices;         ///< Positions in m.
    std::vector<std::uint32_t> indices; ///< Three vertices for each triangle.
    bool double_sided = false;          ///< Whether they are solid from behind as well.
    std::vector<Surface> surfaces;      ///< One for each triangle. If empty, the collider's.
};

/// The surface of a model's triangles that have one material.
struct MaterialSurface {
    std::string material;               ///< The material's name in the model.
    Surface surface = Surface::asphalt; ///< What they are like to drive on.
};

/// A model at the entity's scale: its triangles, or their hull on a dynamic body.
struct ModelShape {
    std::string path;                      ///< The model's file, or a name such as `builtin:car_body`.
    std::string node;                      ///< Only this node and its descendants. Empty for the whole model.
    std::vector<MaterialSurface> surfaces; ///< The triangles of other materials have the collider's surface.
    /// Leaves out its sky and its water, and guesses the surfaces that are not given from names and colours.
    bool track = false;
};

struct PlacedShape;

/// Several shapes that act as one.
struct CompoundShape {
    std::vector<PlacedShape> children; ///< The shapes, each with its pose.
};

/// Collision geometry of any kind.
using Shape = std::variant<BoxShape, SphereShape, CylinderShape, CapsuleShape, ConvexShape, CompoundShape,
                           HeightFieldShape, MeshShape, ModelShape>;

/// One child of a CompoundShape.
struct PlacedShape {
    Shape shape;   ///< The geometry.
    Vec3 position; ///< Position in the compound's frame, in m.
    Quat rotation; ///< Rotation in the compound's frame.
};

/// A further shape on a body. It adds no mass, and what it leaves unset comes from the body.
struct ExtraCollider {
    Shape shape;                      ///< The geometry.
    Vec3 position;                    ///< Position in the body's frame, in m.
    Quat rotation;                    ///< Rotation in the body's frame.
    std::optional<float> friction;    ///< Coefficient of friction.
    std::optional<float> restitution; ///< Bounciness, from 0 to 1.
    std::optional<Surface> surface;   ///< What it is like to drive on.
};

/// A fixed body never moves, a kinematic one moves as it is told, and a dynamic one obeys forces.
enum class BodyKind { fixed, kinematic, dynamic };

/// Torn-off parts are on this layer. Wheels ignore it.
inline constexpr std::uint32_t debris_layer = 31;

/// A rigid body.
struct Body {
    BodyKind kind = BodyKind::dynamic;  ///< How it moves.
    Shape shape;                        ///< What it collides as, and what its mass fills.
    float density = 1000;               ///< Density in kg/m³. It gives the mass if `mass` is unset.
    std::optional<float> mass;          ///< Mass in kg, in place of `density`.
    std::optional<Vec3> center_of_mass; ///< In the body's frame, in m. If unset, the shape's.
    /// Moments about the body's axes through its centre of mass, in kg m². If unset, the shape's.
    std::optional<Vec3> inertia;
    float friction = 1;                 ///< Coefficient of friction. A contact uses the product of its two sides'.
    float restitution = 0;              ///< Bounciness, from 0 to 1. A contact uses the greater of its two sides'.
    Surface surface = Surface::asphalt; ///< What it is like to drive on.
    bool sensor = false;                ///< Reports contacts and stops nothing.
    std::vector<ExtraCollider> extra_colliders; ///< Further shapes, each with its own material.
    std::uint32_t layer = 0;                    ///< Collision layer, from 0 to 31.
    /// Mask with one bit for each layer. Two bodies collide if each has the other's.
    std::uint32_t collides_with = 0xffffffff;
};

/// What a joint leaves free: nothing, rotation about one axis, all rotation, or movement along one axis. A rope only
/// keeps two anchors within a distance, and a spring pulls or pushes them towards one.
enum class JointKind { fixed, hinge, ball, slider, rope, spring };

/// Drives a hinge or a slider.
struct JointMotor {
    float speed = 0;     ///< The speed that it tries to reach, in rad/s or m/s.
    float max_force = 0; ///< The most that it can give, in N m or N.
};

/// Holds the entity's body to another one, or to the world, as the two stand when the joint is made.
struct Joint {
    JointKind kind = JointKind::fixed; ///< What it leaves free.
    Entity other;                      ///< The body at the other end. None for the world.
    Vec3 anchor;                       ///< Position in this body's frame, in m.
    std::optional<Vec3> other_anchor;  ///< Position in the other's frame, in m. If unset, wherever `anchor` is now.
    /// What a hinge turns about, a slider moves along and a ball twists about, in this body's frame.
    Vec3 axis{0, 1, 0};
    /// The lowest and highest angle of a hinge or twist of a ball, in rad, or position of a slider, in m.
    std::optional<Vec2> limits;
    float friction_torque = 0;        ///< Torque needed to turn a hinge, in N m.
    std::optional<float> break_force; ///< Force above which it breaks, in N. If unset, it never does.
    /// Whether the two bodies still collide. If unset, they do on a rope, on a spring and on a trailer's hitch.
    std::optional<bool> collide;
    std::optional<JointMotor> motor; ///< Drives a hinge or a slider.
    std::optional<float> cone_limit; ///< The greatest angle by which a ball's axis may swing, in rad.
    /// Of a rope, or of a spring at rest, in m. If unset, the distance between the anchors now.
    std::optional<float> length;
    float stiffness = 0;                 ///< Of a spring, in N/m.
    float damping = 0;                   ///< Of a spring, in N s/m.
    std::optional<float> yield_force;    ///< Force above which it gives way and stays so, in N.
    std::optional<float> yield_torque;   ///< Torque above which it bends and stays bent, in N m.
    std::optional<float> break_torque;   ///< Torque above which it breaks, in N m.
    std::optional<float> break_distance; ///< How far it can give way before it breaks, in m.
    std::optional<float> break_angle;    ///< How far it can bend before it breaks, in rad.
};

/// Further joints of one body. One that has broken or been removed is unset, so that the others keep their indices.
using JointList = std::vector<std::optional<Joint>>;

/// Stands for an entity's Joint, where any other number is an index in its list of joints.
inline constexpr std::int32_t single_joint = -1;

/// A joint after the last step.
struct JointState {
    float angle = 0;         ///< How far a hinge has turned or a ball has twisted, in rad, from -π to π.
    float distance = 0;      ///< How far a slider has moved, or else the distance between the anchors, in m.
    float force = 0;         ///< The force that it passed, in N.
    float bend_distance = 0; ///< How far it has given way, in m.
    float bend_angle = 0;    ///< How far it has bent, in rad.
};

/// A ray in the world.
struct Ray {
    Vec3 origin;               ///< Start, in m.
    Vec3 direction{0, -1, 0};  ///< The way that it points.
    float max_distance = 1000; ///< Length in m.
};

/// A convex shape, or a compound of them, that moves along a line without turning.
struct ShapeCast {
    Shape shape;               ///< The geometry.
    Vec3 position;             ///< Where it starts, in m.
    Quat rotation;             ///< Its rotation in the world.
    Vec3 direction{0, -1, 0};  ///< The way that it moves.
    float max_distance = 1000; ///< How far it moves, in m.
};

/// What a query may find. It never finds a sensor, or a body that collides with nothing.
struct QueryFilter {
    std::uint32_t collides_with = 0xffffffff; ///< One bit for each layer to search.
    std::vector<Entity> ignore;               ///< It passes through these and their parts.
};

} // namespace crumple
