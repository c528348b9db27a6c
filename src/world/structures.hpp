// Bodies with a SoftBody: when their structures wake, and how they become rigid again.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// Fills in the record's recipe. It has its body and its pieces.
Status plan_structure(Record& record, Library& library);

/// Null unless the body has a structure that is awake.
const soft::Awake* awake_structure(const Simulation& sim, Index index);

/// Leaves the structure that the record asks for, if any, asleep. The caller refits the body.
void restart_structure(Simulation& sim, Index index);
void forget_structure(Simulation& sim, Index index);

/// The lattice by which a hit bends a body that is rigid, or nothing if it does not bend.
std::optional<Deformation> bending_of(const Record& record);
/// A structure has no lattice until it needs one.
deform::Lattice shape_of(const Simulation& sim, Index index);

/// How a structure has carried a wheel's anchor from its place, and turned it.
void misalign(const deform::Lattice& shape, Vec3 anchor, vehicle::WheelWear& wear);

/// Before the rigid bodies' step: wakes the structures that are about to be hit, and steps all that are awake.
void step_structures(Simulation& sim, const Proximity& near);
/// After it: shows their shapes, and makes the quiet ones rigid.
void settle_structures(Simulation& sim);

} // namespace crumple::world
