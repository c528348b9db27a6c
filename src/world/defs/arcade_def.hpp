// The parts of an entity's definition that come from CarDrive, ContactImpulse, StandIn and MeshPrimitive.
#pragma once

#include "world/defs/entity_def.hpp"

namespace crumple::world {

Status check_arcade_combination(const Components& has);

/// The equivalent body of an arcade car, for damage and parts. It is never added to the scene.
Body arcade_body(const Components& has);

/// The definition has its body, and with a StandIn its vehicle.
void compile_arcade(EntityDef& def, Hasher& hasher);

/// Whether the change adds, removes or reshapes an arcade car.
bool changes_arcade_model(const EntityDef& before, const EntityDef& after);

/// Where a MeshPrimitive puts an entity that has no Transform3D.
std::optional<Vec3> primitive_position(const Components& has);
bool is_moved_by_primitive(const EntityDef& before, const EntityDef& after);

/// m. How high a vehicle's origin is when it stands on level ground.
float resting_height(const VehicleDesc& desc);

} // namespace crumple::world
