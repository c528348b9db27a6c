#pragma once

#include "core/fields.hpp"

#include <crumple/recorder.hpp>

namespace crumple {

const Type& describe(Tag<RecorderOptions>);

} // namespace crumple
