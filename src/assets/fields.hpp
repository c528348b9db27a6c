#pragma once

#include "core/fields.hpp"

#include <crumple/model.hpp>

namespace crumple {

const Type& describe(Tag<ModelInfo>);

} // namespace crumple
