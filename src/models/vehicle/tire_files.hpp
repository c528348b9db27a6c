// The rules for putting a tyre file on a vehicle.
#pragma once

#include "assets/magic_formula.hpp"

#include <crumple/vehicle.hpp>

namespace crumple::vehicle {

/// Rejects a tyre that cannot be driven on: one with a force that is missing or has the wrong sign.
Status check_drivable(const MagicFormula& tire, std::string_view path);

/// The `tire_friction` of a vehicle whose user gives none. A preset's is meant for its own curves, so with a file it
/// is 1.
float default_tire_friction(const VehicleDesc& desc, VehiclePreset preset);

/// For an edit that does not give `tire_friction`. If it was at its default, it stays so as files come and go, and
/// the axles that have built-in curves keep their friction through their `grip`.
void keep_default_tire_friction(const VehicleDesc& before, VehicleDesc& after, VehiclePreset preset);

} // namespace crumple::vehicle
