// The parts of an entity's definition that come from PathDriver.
#pragma once

#include "world/defs/entity_def.hpp"

namespace crumple::world {

/// The driver's model of a vehicle, or an error if it cannot be driven.
Result<driver::Car> driven_car(const VehicleDesc& desc);

/// Computes the route and the driver's model of the car. Fails for a car that cannot be driven.
Status compile_route(EntityDef& def);

bool same_path(const EntityDef& a, const EntityDef& b);

} // namespace crumple::world
