// Guesses the mass, the springs and the gearing of a car, by fitting a preset's to it.
#pragma once

#include "tools/rig/assembly.hpp"
#include "tools/rig/wheels.hpp"

namespace crumple::rig {

float guess_mass(const Bounds& body, float ground);

VehiclePreset guess_preset(float mass);

/// Describes a car that rests with its wheels where they are modelled. `car` has all but its Vehicle's `overrides`,
/// and its parts are for a car of the preset's mass.
Result<Assembly> fit_chassis(Assembly car, std::span<const Axle> axles, const Options& options, Findings& findings);

} // namespace crumple::rig
