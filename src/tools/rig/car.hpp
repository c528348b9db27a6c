// Puts a wheeled vehicle together from its wheels, its parts and its chassis.
#pragma once

#include "tools/rig/assembly.hpp"
#include "tools/rig/findings.hpp"
#include "tools/rig/options.hpp"
#include "tools/rig/selection.hpp"

namespace crumple::rig {

/// `geometry` is in the vehicle's frame.
Result<Rig> rig_car(ModelGeometry& geometry, const Selection& selection, Craft craft, const std::string& path,
                    const Options& options, Findings findings);

} // namespace crumple::rig
