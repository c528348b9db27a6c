#pragma once

#include "core/fields.hpp"

#include <crumple/model.hpp>
#include <crumple/tire.hpp>

namespace crumple {

const Type& describe(Tag<ModelInfo>);
const Type& describe(Tag<TireConditions>);
const Type& describe(Tag<TireForces>);

} // namespace crumple
