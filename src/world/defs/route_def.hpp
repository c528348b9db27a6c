// The parts of an entity's definition that come from PathDriver.
#pragma once

#include "world/defs/entity_def.hpp"

namespace crumple::world {

/// What a driver knows of a vehicle, or why it cannot be driven.
Result<driver::Car> driven_car(const VehicleDesc& desc);

/// Works out the route and what its driver knows of the car, or refuses a car that cannot be driven.
Status compile_route(EntityDef& def);

bool same_path(const EntityDef& a, const EntityDef& b);

} // namespace crumple::world
