#pragma once

#include <crumple/rig.hpp>

namespace crumple::rig {

/// Multiplies the masses, and the forces and torques with them.
void scale_forces(VehicleDesc& desc, float factor);

} // namespace crumple::rig
