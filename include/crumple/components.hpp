// What an entity is made of. docs/components.md gives each field's unit and range.
#pragma once

#include <crumple/arcade.hpp>
#include <crumple/body.hpp>
#include <crumple/damage.hpp>
#include <crumple/driver.hpp>
#include <crumple/entity.hpp>
#include <crumple/structure.hpp>
#include <crumple/vehicle.hpp>
#include <crumple/vessel.hpp>

#include <optional>
#include <string>
#include <vector>

namespace crumple {

/// An entity's position, rotation and scale.
struct Transform3D {
    Vec3 position;       ///< Position of the origin, in m.
    Quat rotation;       ///< Rotation about the origin.
    Vec3 scale{1, 1, 1}; ///< Scales the picture and model shapes. Other shapes have their own sizes.
};

/// A model, or some of its nodes.
struct MeshRenderer {
    std::string model;                     ///< A glTF, GLB, OBJ or STL file, or a name such as `builtin:collider`.
    std::optional<Color> base_color;       ///< Multiplies the model's colours.
    std::vector<std::string> nodes;        ///< Shows only these nodes and their descendants. Empty for all.
    std::vector<std::string> hidden_nodes; ///< Hides these nodes and their descendants.
    Transform3D placement;                 ///< From the model's frame to the entity's.
    bool fit = false;                      ///< Whether it is then stretched to fill the box around the entity's shape.
};

/// Whether a vehicle is drawn as a box with wheels. `automatic` leaves out the box if there is a MeshRenderer.
enum class VehicleVisual { automatic, proxy, none };

/// A wheeled vehicle. It brings its own dynamic body.
struct Vehicle {
    VehiclePreset preset = VehiclePreset::sedan;     ///< The description to use if `overrides` is unset.
    std::optional<VehicleDesc> overrides;            ///< A whole description. Start from `vehicle_preset`.
    VehicleVisual visual = VehicleVisual::automatic; ///< Whether to draw a box and wheels.
    std::string wheel_mesh;     ///< A model drawn at every wheel, with its axle along X, and mirrored on the left.
    float wheel_mesh_scale = 1; ///< Scale of that model.
    std::vector<MeshRenderer> wheel_meshes; ///< One for each wheel, in place of `wheel_mesh`.
    Color color{0.62f, 0.07f, 0.06f, 1};    ///< Colour of the box.
};

/// The vehicle that an arcade car stands in for. It gives the car its hull, its mass, its wheels and its ride height.
struct StandIn {
    Vehicle vehicle;       ///< The full vehicle.
    bool on_impact = true; ///< Whether the car becomes that vehicle when a moving rigid body is about to hit it.
};

/// Impact damage. Despite the name, any dynamic body can have it.
struct VehicleDamage {
    DamageDesc overrides; ///< How hits damage it.
};

/// A further model on an entity, which shows the same dents.
struct ExtraMesh {
    MeshRenderer renderer; ///< The model, and its place.
    std::optional<std::vector<std::string>>
        deform_nodes; ///< Only these and their descendants deform. If unset, all do.
};

/// Shows the entity's dents, or its lattice, on its mesh. On a part, it shows those of the body that carries it.
struct DeformableMesh {
    std::string source;                  ///< A model to draw in place of the MeshRenderer's.
    std::optional<DeformDesc> overrides; ///< How dents look. If unset, the `deform` of the VehicleDamage.
    /// Only these nodes and their descendants deform. If unset, all do.
    std::optional<std::vector<std::string>> deform_nodes;
    std::vector<ExtraMesh> extra_meshes; ///< Further models that deform with it.
};

/// Lets a part, such as a door or a hood, come unlatched and swing before it tears off.
struct PartHinge {
    Vec3 anchor;            ///< A point on the hinge, in the part's frame, in m.
    Vec3 axis{0, 1, 0};     ///< In the part's frame. It opens counter-clockwise about this.
    float max_angle = 1.2f; ///< How far it opens, in rad.
    float latch = 0.4f;     ///< Load at which it comes unlatched, as a fraction of the load that tears it off.
    float min_angle = 0;    ///< Once it has opened this far, in rad, its bent hinge lets it shut no further.
    /// Whether it may hang from the mirror image of this hinge, across its own X. It holds on where it is hit least.
    bool either_end = false;
};

/// A part that rides on a body with VehicleDamage until a hit tears it off. It is attached where it is spawned.
struct DetachablePart {
    Entity vehicle; ///< The entity that carries it.
    /// Nodes of the carrier's model. They move from its picture to the part's, and give the part's hull and position.
    std::vector<std::string> nodes;
    Vec3 half_extents{0.25f, 0.25f, 0.25f}; ///< Half the size of its collision box, in m.
    std::optional<Shape> shape;             ///< Collides in place of the box.
    float mass = 12;                        ///< Mass in kg. It adds to the carrier's while the part is attached.
    float break_force = 350000;  ///< One hit above this tears it off, in N. A hit's force is its impulse over 1/60 s.
    float break_impulse = 12000; ///< Hits that add up to this tear it off, in N s.
    float reach = 0.8f;          ///< How near a hit on the carrier must be to load it, in m.
    float detach_speed = 2;      ///< Speed at which it is thrown clear, in m/s.
    std::optional<PartHinge> hinge; ///< Lets it come unlatched and swing before it tears off.
};

/// All that an entity can be made of. It has those that are set.
struct Components {
    std::optional<Transform3D> transform;          ///< Where the entity is.
    std::optional<MeshRenderer> mesh_renderer;     ///< What it looks like.
    std::optional<Body> body;                      ///< A rigid body.
    std::optional<Joint> joint;                    ///< Holds its body to another, or to the world.
    std::optional<Vehicle> vehicle;                ///< A wheeled vehicle.
    std::optional<VehicleDamage> damage;           ///< Impact damage.
    std::optional<Deformation> deformation;        ///< A lattice by which impacts bend its collider.
    std::optional<DeformableMesh> deformable_mesh; ///< Shows dents on its mesh.
    std::optional<DetachablePart> part;            ///< Attaches it to another entity until a hit tears it off.
    std::optional<PathDriver> path_driver;         ///< Drives its vehicle along a path.
    std::optional<SoftBody> soft_body;             ///< Nodes and beams, which crumple or wobble.
    std::optional<Vessel> vessel;                  ///< A boat, submarine or balloon.
    std::optional<MeshPrimitive> mesh_primitive;   ///< A plain shape, as its picture and its footprint.
    std::optional<CarDrive> car_drive;             ///< An arcade car.
    std::optional<ContactImpulse> contact_impulse; ///< Lets it bump arcade cars, and be bumped by them.
    std::optional<StandIn> stand_in;               ///< The Vehicle that its CarDrive stands in for.
    std::optional<JointList> joints;               ///< Any number of joints, beside `joint`.
};

/// Names a member of Components, in the same order.
enum class Component {
    transform,
    mesh_renderer,
    body,
    joint,
    vehicle,
    damage,
    deformation,
    deformable_mesh,
    part,
    path_driver,
    soft_body,
    vessel,
    mesh_primitive,
    car_drive,
    contact_impulse,
    stand_in,
    joints,
};

} // namespace crumple
