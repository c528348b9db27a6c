// Changing an entity between CarDrive and Vehicle, by hand or just before it is hit.
#pragma once

#include "world/editing.hpp"

namespace crumple::world {

/// Whether going from one record to the other makes an arcade car, ends one, or gives one another shape.
bool changes_arcade_model(const Record& before, const Record& after);

/// Makes such a change. From one kind of car to another, it keeps the controls, the damage and the parts as they are.
void change_arcade_model(Simulation& sim, Index index, const RecordPtr& record, physics::Motion motion,
                         const Changes& changes);

/// Turns each stand-in that is about to meet a moving rigid body into its vehicle.
void replace_threatened_stand_ins(Simulation& sim);

} // namespace crumple::world
