// Turns a model into a vehicle that drives and crashes, or a boat that floats. docs/rigging.md gives the rules. To put
// one into a world, crumple/prefab.hpp is shorter.
#pragma once

#include <crumple/world.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crumple::rig {

/// What kind of vehicle a model is.
enum class Craft { car, boat, motorcycle, bicycle, three_wheeler, tricycle, tank };
/// Which wheels the engine turns.
enum class Drive { front, rear, all };
/// The shape that the bodywork collides as.
enum class Collider { hull, box };
/// How a part is held on.
enum class PartKind { hood, door, bumper, mirror, spoiler, boot };

/// A node that can come off.
struct NamedPart {
    std::string node;             ///< Its name, or its number as in `#12`.
    std::optional<PartKind> kind; ///< If unset, by its name or else by its place.
};

/// What to take in place of each guess. Nodes go by name, or by number as in `#12`. Lengths are in m and in the frame
/// of the rigged vehicle. Errors name these as the flags of `crumple rig`, such as `--wheel-radius`.
struct Options {
    std::optional<Craft> craft;       ///< What it is.
    std::vector<std::string> vehicle; ///< Its nodes, or its number among several.
    std::vector<std::string> ignore;  ///< Nodes to leave out, such as a display stand.

    std::optional<Vec3> up, forward; ///< Directions in the model's axes.
    std::optional<float> scale;      ///< Metres in one unit of the model.
    std::optional<float> length;     ///< The length to scale it to.

    std::optional<std::vector<std::string>> wheels; ///< Their nodes. Empty to take none of the model for a wheel.
    std::string wheel_model;                        ///< A file or a node to draw at every wheel.
    std::vector<float> axles;                       ///< Their places along Z.
    std::optional<float> wheel_radius, track;       ///< Of every wheel, and between left and right.
    std::optional<float> clearance;                 ///< Between the road and the bodywork.

    std::optional<float> mass;                               ///< With its parts, in kg.
    std::optional<Vec3> center_of_mass, inertia;             ///< In m, and in kg m² in pitch, yaw and roll.
    std::optional<float> ride_frequency;                     ///< Of the springs, in Hz.
    std::optional<VehiclePreset> preset;                     ///< Whose engine and tyres it gets.
    std::optional<Drive> drive;                              ///< The driven wheels.
    std::optional<std::array<SuspensionKind, 2>> suspension; ///< At the front, and at the rear.
    std::optional<bool> dual;                                ///< Whether the axles that do not steer have twin tyres.
    std::optional<Collider> collider;                        ///< The shape of the body.
    std::optional<std::vector<NamedPart>> parts;             ///< What can come off.
    std::optional<bool> cut; ///< Whether to cut out the panels that are not nodes. If unset, yes unless `parts` is set.

    std::vector<std::string> hull; ///< A boat's nodes that keep the water out.
    std::optional<float> draft;    ///< How deep a boat floats.
};

/// A part of a vehicle.
struct Part {
    std::string name;      ///< Such as `Hood`.
    Components components; ///< Its transform is in the chassis frame, and its carrier is left unset.
};

/// A vehicle and its parts, as ordinary components that are not in a world yet.
struct Assembly {
    Components body;         ///< With a Vehicle that has `overrides`, or with a Vessel.
    std::vector<Part> parts; ///< What can come off.
    Bounds bounds;           ///< Of the bodywork in the chassis frame, without mirrors.
    float ground = 0;        ///< The height of the road or the water in that frame, with the vehicle at rest.
    /// Where wheels or panels are not nodes of their own, a copy of the model in which they are. The components name
    /// it, and this holds it in memory.
    std::shared_ptr<const Model> split;
    std::shared_ptr<const Model> source; ///< Likewise the model itself, if it is in no file.
};

/// Where a finding comes from.
enum class Basis { found, guessed, given };

/// One thing that rigging made of a model, for a person to check.
struct Finding {
    std::string_view topic;       ///< Such as `Wheels`.
    Basis basis = Basis::guessed; ///< How sure it is.
    std::string text;             ///< What it took.
    std::string_view flags;       ///< Those that overrule it.
};

/// What rigging gives.
struct Rig {
    Assembly vehicle;              ///< The result.
    std::vector<Finding> findings; ///< How it came about.
    MeshShape bodywork;            ///< What the collider stands for, in the vehicle's frame.
    Craft craft = Craft::boat;     ///< What it is.
};

/// Refuses options that are out of range, or that contradict each other.
CRUMPLE_API Status check_options(const Options& options);

/// `path` is where `model` came from, for the components to refer to. A model with nothing like a vehicle in it is
/// refused with `E_MODEL`, and one with several with `E_MISSING_FIELD`.
CRUMPLE_API Result<Rig> rig_model(const Model& model, const std::string& path, const Options& options = {});

/// The same for a model that is in no file. Its meshes need no normals or bounds, and it needs no nodes or materials.
CRUMPLE_API Result<Rig> rig_meshes(Model model, const Options& options = {});

/// Makes the vehicle collide as these convex pieces of its bodywork.
CRUMPLE_API Status collide_as(Assembly& vehicle, std::span<const ConvexShape> pieces);

/// A wheel at rest, in the chassis frame.
struct PlacedWheel {
    Vec3 center;      ///< Of its hub, in m.
    float radius = 0; ///< In m.
    float width = 0;  ///< Over both tyres of a dual wheel, in m.
};

/// From front to rear, and left before right. A boat has none.
CRUMPLE_API std::vector<PlacedWheel> placed_wheels(const Assembly& assembly);

/// With the parts, in kg.
CRUMPLE_API float mass_of(const Assembly& assembly);

/// The usual crash structure, strong enough for the parts too.
CRUMPLE_API SoftBody structure_for(const Assembly& assembly);

/// The same car, heavier or lighter. Springs, brakes, the engine and the strength of parts keep in step, so it rides,
/// drives and breaks as before.
CRUMPLE_API Assembly with_mass(Assembly assembly, float mass);

/// An assembly in a world.
struct Spawned {
    Entity body;               ///< The vehicle.
    std::vector<Entity> parts; ///< In the assembly's order.
};

/// Adds the chassis at `pose`. Parts are named after it, as in `Car.Hood`. A refusal leaves none of them in the world.
CRUMPLE_API Result<Spawned> spawn(World& world, const std::string& name, const Assembly& assembly, const Pose& pose);

} // namespace crumple::rig
