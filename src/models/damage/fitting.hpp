#pragma once

#include <crumple/damage.hpp>

namespace crumple::damage {

/// Fills in what a description left unset, for a body that fills `hull`.
DamageDesc fitted(DamageDesc desc, const Bounds& hull, bool is_vehicle);
DeformDesc fitted(DeformDesc desc, const Bounds& hull, bool is_vehicle);

} // namespace crumple::damage
