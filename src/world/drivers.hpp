// Seats drivers in vehicles, and passes motion and controls between the two.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// What a driver knows of a vehicle, or why it cannot be driven.
Result<driver::Car> driven_car(const VehicleDesc& desc);

/// The controls of a vehicle or an arcade car.
VehicleInput held_input(const Simulation& sim, Index index);
void give_input(Simulation& sim, Index index, const VehicleInput& input);

/// Works out the record's route and what its driver knows of the vehicle, or refuses a vehicle that cannot be driven.
Status plan_route(Record& record);

/// Makes the entity's driver match its record. One that `keeps_place` goes on from where it is on its path.
void seat_driver(Simulation& sim, Index index, bool keeps_place);

/// Whether both have a driver, on the same path.
bool same_path(const Record& a, const Record& b);

void drive_paths(Simulation& sim);

} // namespace crumple::world
