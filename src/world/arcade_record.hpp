// The parts of a record that come from CarDrive, ContactImpulse, StandIn and MeshPrimitive.
#pragma once

#include "world/record.hpp"

namespace crumple::world {

Status check_arcade_combination(const Components& has);

/// What an arcade car amounts to for damage and for its parts. It never enters the scene.
Body arcade_body(const Components& has);

/// Comes after the record's body and looks. A StandIn replaces those with its vehicle's.
Status fit_arcade(Record& record, Library& library, Hasher& hasher);

MeshRenderer primitive_renderer(const MeshPrimitive& primitive);

/// Where a MeshPrimitive puts an entity that has no Transform3D.
std::optional<Vec3> primitive_position(const Components& has);
bool is_moved_by_primitive(const Record& before, const Record& after);

/// m. How high a vehicle's origin is when it stands on level ground.
float resting_height(const VehicleDesc& desc);

} // namespace crumple::world
