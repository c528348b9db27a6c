// A vehicle and its parts, as ordinary components that are not in a world yet.
#pragma once

#include <crumple/world.hpp>

#include <string>
#include <vector>

namespace crumple::rig {

struct Part {
    std::string name;
    Components components; ///< Its transform is in the chassis frame, and its carrier is left unset.
};

struct Assembly {
    Components body; ///< With a Vehicle that has `overrides`, or with a Vessel.
    std::vector<Part> parts;
    Bounds bounds;    ///< Of the bodywork in the chassis frame, without mirrors.
    float ground = 0; ///< The height of the road or the water in that frame, with the vehicle at rest.
    /// Where wheels or panels are not nodes of their own, a copy of the model in which they are. The components name
    /// it, and this holds it in memory.
    std::shared_ptr<const Model> split;
};

struct PlacedWheel {
    Vec3 center;
    float radius = 0;
    float width = 0; ///< Over both tyres of a dual wheel.
};

/// At rest, from front to rear and left before right. A boat has none.
std::vector<PlacedWheel> placed_wheels(const Assembly& assembly);

/// With the parts.
float mass_of(const Assembly& assembly);

/// The usual crash structure, strong enough for the parts too.
SoftBody structure_for(const Assembly& assembly);

/// Multiplies the masses, and the forces and torques with them.
void scale_forces(VehicleDesc& desc, float factor);

/// The same car, heavier or lighter. Springs, brakes, the engine and the strength of parts keep in step, so it
/// rides, drives and breaks as before.
Assembly with_mass(Assembly assembly, float mass);

struct Spawned {
    Entity body;
    std::vector<Entity> parts; ///< In the assembly's order.
};

/// Parts are named after the body, as in `Car.Hood`. A refusal leaves none of them in the world.
Result<Spawned> spawn(World& world, const std::string& name, const Assembly& assembly, const Pose& pose);

} // namespace crumple::rig
