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

struct Transform3D {
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1}; ///< Of the picture and of model shapes. Other shapes have their own sizes.
};

/// A model, or some of its nodes.
struct MeshRenderer {
    std::string model;
    std::optional<Color> base_color;
    std::vector<std::string> nodes;        ///< Only these and their descendants. Empty for all.
    std::vector<std::string> hidden_nodes; ///< Not these, nor their descendants.
    Transform3D placement;                 ///< From the model's frame to the entity's.
};

enum class VehicleVisual { automatic, proxy, none };

/// A vehicle brings its own dynamic body.
struct Vehicle {
    VehiclePreset preset = VehiclePreset::sedan;
    std::optional<VehicleDesc> overrides; ///< Unset, the preset's. Start from `vehicle_preset`.
    VehicleVisual visual = VehicleVisual::automatic;
    std::string wheel_mesh; ///< Drawn at every wheel, with its axle along X, and mirrored on the left.
    float wheel_mesh_scale = 1;
    std::vector<MeshRenderer> wheel_meshes; ///< One for each wheel, in place of `wheel_mesh`.
    Color color{0.62f, 0.07f, 0.06f, 1};
};

/// The vehicle that an arcade car stands in for. It gives the car its hull, its mass, its wheels and its ride height.
struct StandIn {
    Vehicle vehicle;
    bool on_impact = true; ///< Whether the car becomes that vehicle when a moving rigid body is about to hit it.
};

/// Impact damage. Despite the name, any dynamic body can have it.
struct VehicleDamage {
    DamageDesc overrides;
};

/// Shows the entity's dents, or its lattice, on its mesh. On a part, it shows those of the body that carries it.
struct DeformableMesh {
    std::string source;                                   ///< A model to draw in place of the MeshRenderer's.
    std::optional<DeformDesc> overrides;                  ///< Unset, the `deform` of the VehicleDamage.
    std::optional<std::vector<std::string>> deform_nodes; ///< Only these and their descendants. Unset for all.
};

/// Lets a part, such as a door or a hood, come unlatched and swing before it tears off.
struct PartHinge {
    Vec3 anchor;        ///< In the part's frame, as is the axis.
    Vec3 axis{0, 1, 0}; ///< It opens counter-clockwise about this.
    float max_angle = 1.2f;
    float latch = 0.4f; ///< The share of the load that would tear the part off at which the latch gives.
};

/// Rides on a body that has VehicleDamage, where it stands when it is made, until a hit tears it off.
struct DetachablePart {
    Entity vehicle;
    /// Of the carrier's model. They leave its picture, and give the part its own, its hull and its place.
    std::vector<std::string> nodes;
    Vec3 half_extents{0.25f, 0.25f, 0.25f};
    std::optional<Shape> shape; ///< Collides in place of the box.
    float mass = 12;
    float break_force = 350000;
    float break_impulse = 12000;
    float reach = 0.8f;
    float detach_speed = 2;
    std::optional<PartHinge> hinge;
};

struct Components {
    std::optional<Transform3D> transform;
    std::optional<MeshRenderer> mesh_renderer;
    std::optional<Body> body;
    std::optional<Joint> joint;
    std::optional<Vehicle> vehicle;
    std::optional<VehicleDamage> damage;
    std::optional<Deformation> deformation;
    std::optional<DeformableMesh> deformable_mesh;
    std::optional<DetachablePart> part;
    std::optional<PathDriver> path_driver;
    std::optional<SoftBody> soft_body;
    std::optional<Vessel> vessel;
    std::optional<MeshPrimitive> mesh_primitive;
    std::optional<CarDrive> car_drive;
    std::optional<ContactImpulse> contact_impulse;
    std::optional<StandIn> stand_in;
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
};

} // namespace crumple
