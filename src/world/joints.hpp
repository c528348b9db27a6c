// The Joint component.
#pragma once

#include "world/simulation.hpp"

namespace crumple::world {

/// `holder` is the entity that is to have the joint, if it exists yet.
Status check_joint(const Simulation& sim, const Record& record, Entity holder);
/// Whether the joints that others hold to `body` still have a dynamic end once it is as `record` says.
Status check_joints_to(const Simulation& sim, const Record& record, Index body);

/// Joins the bodies as they now stand.
void make_joint(Simulation& sim, Index holder);
void remove_joint(Simulation& sim, Index holder);
/// Takes away the component too, for a joint that has broken or lost its far end.
void drop_joint(Simulation& sim, Index holder);

/// The holders of the joints that have `body` at either end.
std::vector<Index> joints_on(const Simulation& sim, Index body);

/// A rotation that takes +Y to `axis`.
Quat hinge_frame(Vec3 axis);

/// A vehicle and all that it tows, each with the pose in the vehicle's frame that it was hitched in.
std::vector<std::pair<Index, Pose>> train_of(const Simulation& sim, Index vehicle);

/// A vehicle with no engine brakes when the one that it is joined to does.
void brake_trailers(Simulation& sim);

void report_broken_joints(Simulation& sim);

} // namespace crumple::world
