// Converts a vehicle's state to telemetry. Nothing here feeds back into a step.
#pragma once

#include "models/vehicle/batch.hpp"

namespace crumple::vehicle {

/// A wheel's `ground` has its body's id for an index, and needs its generation from the caller.
void read_telemetry(const Batch& batch, std::size_t lane, const physics::Motion& chassis, Telemetry& telemetry);

/// A wheel's pose in the chassis frame, with its axle along X.
Pose wheel_pose(const WheelTelemetry& wheel);
/// Appends those of all a vehicle's wheels, as they were `ago` seconds before, at a small part of the cost of its
/// telemetry.
void add_wheel_poses(const Batch& batch, std::size_t lane, float ago, std::vector<std::optional<Pose>>& poses);

} // namespace crumple::vehicle
