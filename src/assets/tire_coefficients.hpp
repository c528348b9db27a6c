#pragma once

#include "assets/magic_formula.hpp"
#include "assets/property_reader.hpp"

namespace crumple::assets {

/// Sets every member from `pcx1` on, with the file's scaling factors multiplied in. `version_6` must be set.
void read_coefficients(PropertyReader& file, MagicFormula& tire);

} // namespace crumple::assets
