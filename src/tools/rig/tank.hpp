// Tracked vehicles: the running gear of the tank preset, stretched to fit a model.
#pragma once

#include "tools/rig/findings.hpp"
#include "tools/rig/selection.hpp"

namespace crumple::rig {

/// The lower run of a track passes for a floor under the road wheels. This gives it back to the vehicle.
void add_tracks(const ModelGeometry& geometry, Selection& selection, Findings& findings);

/// It stands on two tracks, or has no wheels and its file is called a tank. `geometry` is upright.
bool looks_like_a_tank(const ModelGeometry& geometry, const DetectedVehicle& vehicle, const std::string& path);

/// The box around what is low down, which leaves out a turret and its gun.
Bounds running_gear(const ModelGeometry& geometry, const Pieces& body);

/// `geometry` is in the vehicle's frame.
Result<Rig> rig_tank(const ModelGeometry& geometry, const Pieces& body, const std::string& path, const Options& options,
                     Findings findings);

} // namespace crumple::rig
