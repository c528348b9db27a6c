#pragma once

#include "core/fields.hpp"

#include <crumple/driver.hpp>

namespace crumple {

const Type& describe(Tag<PathDriver>);

} // namespace crumple
