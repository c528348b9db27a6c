// The field table of the lattice.
#pragma once

#include "core/fields.hpp"

#include <crumple/deform.hpp>

namespace crumple {

const Type& describe(Tag<Deformation>);

} // namespace crumple
